package armada

import (
	"cmp"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/armada"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// Mirrors validateGangs, github.com/armadaproject/armada@v0.22.7.
var badGang = &rules.Rule{
	Name: "armada-invalid-gang", Severity: diag.Error,
	Doc:     "A job's gangId is empty, or stands without a gangCardinality of 1 or more. Armada refuses the job.",
	Example: "annotations:\n  armadaproject.io/gangId: run-7",
	Check: forJobs(func(p *rules.Pass, job *armada.Job, at *field.Path) {
		id, inGang := job.Request.Annotations[armada.GangID]
		if !inGang {
			return
		}
		if id == "" {
			p.Report(annotationPath(at, armada.GangID), "the gang id is empty").Helpf("name the gang, or remove the annotation")
		}
		written, given := job.Request.Annotations[armada.GangCardinality]
		if size, err := strconv.Atoi(written); !given {
			p.Report(annotationPath(at, armada.GangCardinality), "the job has a gang id and no gang cardinality").
				Helpf("add the annotation %s, with the number of jobs in the gang", armada.GangCardinality)
		} else if err != nil || size < 1 {
			p.Report(annotationPath(at, armada.GangCardinality),
				"the gang cardinality is %q, and must be a whole number of 1 or more", written)
		}
	}),
}

// member is a job in a gang of two or more.
type member struct {
	*armada.Job
	at *field.Path
	id string
	// first is the gang's first job in the file, which the server compares the others with.
	first *armada.Request
}

func forMembers(check func(*rules.Pass, member)) func(*rules.Pass) {
	return forJobs(func(p *rules.Pass, job *armada.Job, at *field.Path) {
		if job.Gang != nil {
			check(p, member{job, at, job.Request.Annotations[armada.GangID], &job.All[job.Gang.Members[0]]})
		}
	})
}

func (m member) cardinalityPath() *field.Path { return annotationPath(m.at, armada.GangCardinality) }

// Mirrors validateGangs, github.com/armadaproject/armada@v0.22.7.
var gangFailFast = &rules.Rule{
	Name: "armada-gang-fail-fast", Severity: diag.Error,
	Doc: "A job in a gang sets armadaproject.io/failFast to something other than true. " +
		"Armada refuses it, as one member cannot be retried alone.",
	Example: "annotations:\n  armadaproject.io/gangId: run-7\n  armadaproject.io/failFast: \"false\"",
	Check: forMembers(func(p *rules.Pass, m member) {
		if value, ok := m.Request.Annotations[armada.FailFast]; ok && value != "true" {
			p.Report(annotationPath(m.at, armada.FailFast), "failFast is %q, and in a gang it can only be \"true\"", value).
				Helpf("remove the annotation")
		}
	}),
}

// Mirrors validateGangs, github.com/armadaproject/armada@v0.22.7.
var gangMembersDiffer = &rules.Rule{
	Name: "armada-gang-members-differ", Severity: diag.Error,
	Doc: "The jobs of one gang differ in cardinality, in priorityClassName as written, " +
		"or in their node uniformity label. Armada refuses them.",
	Example: "- annotations: {armadaproject.io/gangId: run-7, armadaproject.io/gangCardinality: 2}\n" +
		"- annotations: {armadaproject.io/gangId: run-7, armadaproject.io/gangCardinality: 3}",
	Check: forMembers(func(p *rules.Pass, m member) {
		check := func(at *field.Path, what, own, first string) {
			if own != first {
				p.Report(at,
					"the %s is %q, and that of jobs[%d], in the same gang %q, is %q", what, own, m.Gang.Members[0], m.id, first).
					Helpf("give all jobs of the gang the same value")
			}
		}
		check(m.cardinalityPath(),
			"gang cardinality", strconv.Itoa(m.Request.Cardinality()), strconv.Itoa(m.first.Cardinality()))
		check(annotationPath(m.at, armada.GangUniformity), "node uniformity label",
			m.Request.Annotations[armada.GangUniformity], m.first.Annotations[armada.GangUniformity])
		spec, specAt := m.Request.Spec(m.at)
		if firstSpec, _ := m.first.Spec(nil); spec != nil && firstSpec != nil {
			// The server compares the classes of one request as written, and the scheduler all of them with their default.
			const jobsPerRequest = 200
			class := ""
			if m.Index/jobsPerRequest != m.Gang.Members[0]/jobsPerRequest {
				class = *armada.Submission(p.Policy).DefaultPriorityClassName
			}
			check(specAt.Child("priorityClassName"), "priority class",
				cmp.Or(spec.PriorityClassName, class), cmp.Or(firstSpec.PriorityClassName, class))
		}
	}),
}

var gangIncomplete = &rules.Rule{
	Name: "armada-gang-incomplete", Severity: diag.Warning,
	Doc:     "The file has fewer jobs of a gang than its cardinality. They wait until the rest are submitted.",
	Example: "annotations:\n  armadaproject.io/gangCardinality: 4 # on three jobs",
	Check: forMembers(func(p *rules.Pass, m member) {
		if have, size := len(m.Gang.Members), m.Request.Cardinality(); have < size && size == m.first.Cardinality() {
			p.Report(m.cardinalityPath(), "gang %q has a cardinality of %d and %s in this file, so it waits for %d more",
				m.id, size, diag.Count(have, "job"), size-have).
				Helpf("add the rest, unless another file submits them")
		}
	}),
}

var gangOverfull = &rules.Rule{
	Name: "armada-gang-overfull", Severity: diag.Error,
	Doc: "The file has more jobs of a gang than its cardinality. " +
		"The server accepts them, and the scheduler rejects them.",
	Example: "annotations:\n  armadaproject.io/gangCardinality: 2 # on three jobs",
	Check: forMembers(func(p *rules.Pass, m member) {
		if have, size := len(m.Gang.Members), m.Request.Cardinality(); have > size {
			p.Report(m.cardinalityPath(),
				"gang %q has a cardinality of %d and %d jobs, so the scheduler rejects it", m.id, size, have).
				Helpf("set the cardinality to %d", have)
		}
	}),
}

const defaultBurst = 1000

var gangAboveBurst = &rules.Rule{
	Name: "armada-gang-above-burst", Severity: diag.Warning,
	Doc: "A gang has more jobs than the scheduler starts at once, " +
		"by maximumSchedulingBurst or maximumPerQueueSchedulingBurst, " +
		"so it is never placed.",
	Example: "annotations:\n  armadaproject.io/gangCardinality: 1024",
	Check: forMembers(func(p *rules.Pass, m member) {
		scheduling := &p.Policy.Armada.Scheduling
		name, stated := "maximumSchedulingBurst", scheduling.MaximumSchedulingBurst
		perQueue := scheduling.MaximumPerQueueSchedulingBurst
		if ptr.Deref(perQueue, defaultBurst) < ptr.Deref(stated, defaultBurst) {
			name, stated = "maximumPerQueueSchedulingBurst", perQueue
		}
		if size, burst := m.Request.Cardinality(), int(ptr.Deref(stated, defaultBurst)); size > burst {
			noteSetting(p.Report(m.cardinalityPath(), "gang %q has %d jobs, and %s lets %d start at once, so it is never placed",
				m.id, size, name, burst), "scheduling."+name, stated != nil)
		}
	}),
}
