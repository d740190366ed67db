package operators

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/kubeflow"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/rules/enum"
)

// Mirrors validatePyTorchJob, validateTFJob, validateJAXJob, validateXGBoostJob and validatePaddleJob,
// github.com/kubeflow/training-operator@v1.9.3 pkg/webhooks.
var invalidKubeflowJob = &rules.Rule{
	Name: "kubeflow-job-invalid", Severity: diag.Error,
	Doc: "The operator refuses this PyTorchJob, TFJob, JAXJob, XGBoostJob, PaddleJob or MPIJob, and makes no pods.",
	Example: "pytorchReplicaSpecs:\n  Worker:\n    template:\n      spec:\n        containers:\n" +
		"          - name: trainer  # must be pytorch",
	Check: func(p *rules.Pass) {
		object, ok := p.Object.(kubeflow.Job)
		if !ok {
			return
		}
		job := object.Common()
		if job.Roles == nil {
			p.Report(job.Path(), "the %s has no %s", p.Kind.Kind, job.Field)
			return
		}
		for _, name := range job.Names() {
			checkRole(p, job, name)
		}

		switch object := object.(type) {
		case *kubeflow.PyTorchJob:
			checkPyTorch(p, job, &object.Spec)
		case *kubeflow.TFJob:
			if job.Roles["Chief"] != nil && job.Roles[kubeflow.Master] != nil {
				p.Report(job.Path().Key(kubeflow.Master), "a TFJob can have a Chief or a Master, not both")
			}
		case *kubeflow.XGBoostJob:
			requireRole(p, job, kubeflow.Master)
			requireOneReplica(p, job, kubeflow.Master, 0)
		case *kubeflow.MPIJobV1:
			requireRole(p, job, kubeflow.Launcher)
			requireOneReplica(p, job, kubeflow.Launcher, 1)
		case *kubeflow.MPIJob:
			checkMPI(p, job, &object.Spec)
		}
		rules.OneOfOrEmpty(p, specPath.Child("runPolicy", "managedBy"),
			ptr.Deref(job.RunPolicy.ManagedBy, ""), kubeflow.OperatorOf(object), multiKueue)
	},
}

func checkRole(p *rules.Pass, job kubeflow.Common, name string) {
	role, at := job.Roles[name], job.Path().Key(name)
	switch p.Object.(type) {
	case *kubeflow.TFJob, *kubeflow.MPIJob:
		// These accept or ignore roles of any name.
	default:
		if !slices.Contains(job.Known, name) {
			p.Report(at, "a %s has no role %q", p.Kind.Kind, name).Helpf("its roles are %s", diag.List(job.Known)).
				Suggest(name, job.Known)
		}
	}
	if role == nil {
		p.Report(at, "the role %s has no template", name)
		return
	}
	containers := role.Template.Spec.Containers
	isMain := func(c corev1.Container) bool { return c.Name == job.Container }
	if job.Container == "" || len(containers) == 0 || slices.ContainsFunc(containers, isMain) {
		return
	}
	at = at.Child("template", "spec", "containers").Index(0).Child("name")
	p.Report(at,
		"each role of a %s needs a container called %q, and %s has none", p.Kind.Kind, job.Container, name).
		Helpf("give that name to the container that trains, here and wherever its name is used")
}

func requireRole(p *rules.Pass, job kubeflow.Common, name string) {
	if _, ok := job.Roles[name]; !ok {
		p.Report(job.Path().Key(name), "the %s needs the role %s", p.Kind.Kind, name)
	}
}

// requireOneReplica checks a role that must have one pod. unset is what a missing replicas counts as:
// 0 where the webhook validates before defaulting.
func requireOneReplica(p *rules.Pass, job kubeflow.Common, name string, unset int32) {
	if role := job.Roles[name]; role != nil && ptr.Deref(role.Replicas, unset) != 1 {
		at := job.Path().Key(name).Child("replicas")
		finding := p.Report(at, "the %s must have replicas: 1", name)
		if role.Replicas == nil {
			finding.Repair(diag.Edit{Path: at.String(), JSON: "1"})
		} else {
			finding.Helpf("count the other pods under %s", kubeflow.Worker)
		}
	}
}

func checkPyTorch(p *rules.Pass, job kubeflow.Common, spec *kubeflow.PyTorchJobSpec) {
	requireOneReplica(p, job, kubeflow.Master, 0)
	if workers := job.Roles[kubeflow.Worker]; workers != nil && ptr.Deref(workers.Replicas, 1) < 1 {
		p.Report(job.Path().Key(kubeflow.Worker).Child("replicas"), "the Worker role must have at least 1 replica").
			Helpf("leave the role out for a job of one pod")
	}
	if spec.ElasticPolicy == nil {
		return
	}
	requireRole(p, job, kubeflow.Worker)
	if spec.ElasticPolicy.NProcPerNode != nil && spec.NprocPerNode != nil {
		p.Report(specPath.Child("elasticPolicy", "nProcPerNode"),
			"nProcPerNode cannot be given together with spec.nprocPerNode").
			Helpf("keep spec.nprocPerNode")
	}
}

// Mirrors ValidateMPIJob, github.com/kubeflow/mpi-operator@v0.8.2 pkg/apis/kubeflow/validation.
func checkMPI(p *rules.Pass, job kubeflow.Common, spec *kubeflow.MPIJobSpec) {
	requireRole(p, job, kubeflow.Launcher)
	requireOneReplica(p, job, kubeflow.Launcher, 1)
	if workers := job.Roles[kubeflow.Worker]; workers != nil && ptr.Deref(workers.Replicas, 0) < 1 {
		p.Report(job.Path().Key(kubeflow.Worker).Child("replicas"),
			"the Worker role must give its replicas, and have at least 1")
	}
	for _, name := range job.Known {
		// Pod validation reports the values that no pod can have.
		if role := job.Roles[name]; role != nil && (role.RestartPolicy == "Always" || role.RestartPolicy == "ExitCode") {
			rules.OneOfOrEmpty(p, job.Path().Key(name).Child("restartPolicy"), role.RestartPolicy, "Never", "OnFailure")
		}
	}
	rules.AtLeast(p, specPath, "slotsPerWorker", spec.SlotsPerWorker, 0)
	enum.Check(p, specPath.Child("mpiImplementation"), spec.MPIImplementation, "OpenMPI", "Intel", "MPICH")
	policy, at := job.RunPolicy, specPath.Child("runPolicy")
	rules.OneOfOrEmpty(p, at.Child("cleanPodPolicy"), policy.CleanPodPolicy, "None", "Running", "All")
	rules.AtLeast(p, at, "ttlSecondsAfterFinished", policy.TTLSecondsAfterFinished, 0)
	rules.AtLeast(p, at, "activeDeadlineSeconds", policy.ActiveDeadlineSeconds, 0)
	rules.AtLeast(p, at, "backoffLimit", policy.BackoffLimit, 0)
}
