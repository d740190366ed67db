package armada

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/armada"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/enum"
)

// Mirrors validateHasPodSpec, github.com/armadaproject/armada@v0.22.7.
var noPodSpec = &rules.Rule{
	Name: "armada-no-pod-spec", Severity: diag.Error,
	Doc:     "A job has neither podSpec nor podSpecs. Armada refuses it.",
	Example: "jobs:\n  - namespace: ml",
	Check: forJobs(func(p *rules.Pass, job *armada.Job, at *field.Path) {
		if spec, _ := job.Request.Spec(at); spec == nil {
			p.Report(at, "the job has no pod spec").Helpf("add podSpec, with at least one container")
		}
	}),
}

// Mirrors validateHasQueue, github.com/armadaproject/armada@v0.22.7.
var noQueue = &rules.Rule{
	Name: "armada-no-queue", Severity: diag.Error,
	Doc:     "A submit file names no queue. Armada refuses all its jobs.",
	Example: "jobSetId: nightly\njobs:\n  - namespace: ml",
	Check: rules.For(func(p *rules.Pass, job *armada.Job) {
		if job.Queue == "" {
			p.Report(field.NewPath("queue"), "the file names no queue").Helpf("add queue at the top level")
		}
	}),
}

const (
	maxJobSetIDLength = 1023
	maxClientIDLength = 100
)

// Mirrors validateHasJobSetId and validateJobSetIdLength, github.com/armadaproject/armada@v0.22.7.
var badJobSetID = &rules.Rule{
	Name: "armada-job-set-id", Severity: diag.Error,
	Doc:     "A submit file has no jobSetId, or one of 1024 bytes or more. Armada refuses all its jobs.",
	Example: "queue: research\njobs:\n  - namespace: ml",
	Check: rules.For(func(p *rules.Pass, job *armada.Job) {
		if job.JobSetID == "" {
			p.Report(field.NewPath("jobSetId"), "the file has no jobSetId").Helpf("add jobSetId at the top level")
		} else if len(job.JobSetID) > maxJobSetIDLength {
			p.Report(field.NewPath("jobSetId"), "jobSetId has %d bytes, and can have at most %d",
				len(job.JobSetID), maxJobSetIDLength)
		}
	}),
}

var noJobs = &rules.Rule{
	Name: "armada-no-jobs", Severity: diag.Error,
	Doc:     "A submit file has no job, which armadactl refuses.",
	Example: "queue: research\njobSetId: nightly\njobs: []",
	Check: rules.For(func(p *rules.Pass, job *armada.Job) {
		if len(job.All) == 0 {
			p.Report(field.NewPath("jobs"), "the file has no job to submit")
		}
	}),
}

// Mirrors validateHasNamespace, github.com/armadaproject/armada@v0.22.7.
var noNamespace = &rules.Rule{
	Name: "armada-no-namespace", Severity: diag.Error,
	Doc:     "A job names no namespace, and Armada has no default. It refuses the job.",
	Example: "jobs:\n  - podSpec: {}",
	Check: forJobs(func(p *rules.Pass, job *armada.Job, at *field.Path) {
		if job.Request.Namespace == "" {
			p.Report(at.Child("namespace"), "the job names no namespace, and Armada has no default").
				Helpf("add namespace beside podSpec")
		}
	}),
}

// Mirrors validateHasPodSpec, github.com/armadaproject/armada@v0.22.7.
var severalPodSpecs = &rules.Rule{
	Name: "armada-several-pod-specs", Severity: diag.Error,
	Doc:     "A job has more than one pod spec, in podSpecs or there and in podSpec. Armada refuses it.",
	Example: "podSpecs:\n  - containers: [{name: leader}]\n  - containers: [{name: worker}]",
	Check: forJobs(func(p *rules.Pass, job *armada.Job, at *field.Path) {
		if listed := len(job.Request.PodSpecs); listed > 0 && job.Request.PodSpec != nil {
			p.Report(at.Child("podSpecs"), "the job has both podSpec and podSpecs, and is one pod").Helpf("keep one of them")
		} else if listed > 1 {
			p.Report(at.Child("podSpecs"), "the job has %d pod specs, and is one pod", listed).
				Helpf("make a job of each, and join them in a gang")
		}
	}),
}

// Mirrors validateClientId, github.com/armadaproject/armada@v0.22.7.
var longClientID = &rules.Rule{
	Name: "armada-client-id-too-long", Severity: diag.Error,
	Doc:     "A job's clientId has more than 100 bytes. Armada refuses the job.",
	Example: "clientId: a-text-of-101-bytes-or-more",
	Check: forJobs(func(p *rules.Pass, job *armada.Job, at *field.Path) {
		if length := len(job.Request.ClientID); length > maxClientIDLength {
			p.Report(at.Child("clientId"), "clientId has %d bytes, and can have at most %d", length, maxClientIDLength)
		}
	}),
}

// Mirrors validateIngresses, github.com/armadaproject/armada@v0.22.7.
var badIngress = &rules.Rule{
	Name: "armada-ingress-ports", Severity: diag.Error,
	Doc:     "An ingress has no port, or a port appears twice among a job's ingresses. Armada refuses the job.",
	Example: "ingress:\n  - ports: [8888]\n  - ports: [8888]",
	Check: forJobs(func(p *rules.Pass, job *armada.Job, at *field.Path) {
		first := map[uint32]int{}
		for j, ingress := range job.Request.Ingress {
			portsAt := at.Child("ingress").Index(j).Child("ports")
			if len(ingress.Ports) == 0 {
				p.Report(portsAt, "the ingress has no port")
			}
			for k, port := range ingress.Ports {
				if earlier, taken := first[port]; taken {
					p.Report(portsAt.Index(k), "port %d is in ingress[%d] already, and can have only one", port, earlier)
				} else {
					first[port] = j
				}
			}
		}
	}),
}

// Mirrors validatePriceBand, github.com/armadaproject/armada@v0.22.7.
var badPriceBand = &rules.Rule{
	Name: "armada-price-band", Severity: diag.Error,
	Doc:     "The annotation armadaproject.io/priceBand is not one letter. Armada takes A to H, and refuses the job.",
	Example: "annotations:\n  armadaproject.io/priceBand: high",
	Check: forJobs(func(p *rules.Pass, job *armada.Job, at *field.Path) {
		band, ok := job.Request.Annotations[armada.PriceBand]
		if !ok {
			return
		}
		at = annotationPath(at, armada.PriceBand)
		switch letter := strings.ToUpper(band); {
		case len(letter) != 1 || letter < "A" || letter > "Z":
			p.Report(at, "the price band is %q, and must be one letter from A to H", band)
		case letter > "H":
			enum.ReportUnknown(p, at, band, strings.Split("ABCDEFGH", ""))
		}
	}),
}

func annotationPath(job *field.Path, key string) *field.Path {
	return job.Child("annotations").Key(key)
}
