package kubeflow

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// The roles that have a meaning to an operator.
const (
	Master   = "Master"
	Worker   = "Worker"
	Launcher = "Launcher"
)

// OperatorOf returns how managedBy names the operator of a job's kind.
func OperatorOf(job Job) string {
	if _, ok := job.(*MPIJob); ok {
		return "kubeflow.org/mpi-operator"
	}
	return "kubeflow.org/training-operator"
}

// Job is any of the kinds in this package.
type Job interface {
	metav1.Object
	Common() Common
}

// Common is what the kinds share, though each has its own field names.
type Common struct {
	*Framework
	RunPolicy *RunPolicy
	Roles     Roles
}

// Framework is what an operator knows about one kind.
type Framework struct {
	// Field holds the roles in the spec.
	Field string
	// Container is the name that one container of each pod must have. It is empty when any will do.
	Container string
	// Known are the roles, in the order in which Kueue lists them.
	Known []string
	// RestartPolicy is that of a role that has none.
	RestartPolicy string
}

var (
	pyTorch    = Framework{"pytorchReplicaSpecs", "pytorch", []string{Master, Worker}, "OnFailure"}
	tensorFlow = Framework{"tfReplicaSpecs", "tensorflow", []string{"Chief", Master, "PS", Worker, "Evaluator"}, "Never"}
	jax        = Framework{"jaxReplicaSpecs", "jax", []string{Worker}, "Never"}
	xgBoost    = Framework{"xgbReplicaSpecs", "xgboost", []string{Master, Worker}, "Never"}
	paddle     = Framework{"paddleReplicaSpecs", "paddle", []string{Master, Worker}, "OnFailure"}
	mpi        = Framework{"mpiReplicaSpecs", "", []string{Launcher, Worker}, "Never"}
)

// Common implements Job.
func (j *PyTorchJob) Common() Common {
	return Common{&pyTorch, &j.Spec.RunPolicy, j.Spec.PyTorchReplicaSpecs}
}

// Common implements Job.
func (j *TFJob) Common() Common { return Common{&tensorFlow, &j.Spec.RunPolicy, j.Spec.TFReplicaSpecs} }

// Common implements Job.
func (j *JAXJob) Common() Common { return Common{&jax, &j.Spec.RunPolicy, j.Spec.JAXReplicaSpecs} }

// Common implements Job.
func (j *XGBoostJob) Common() Common {
	return Common{&xgBoost, &j.Spec.RunPolicy, j.Spec.XGBReplicaSpecs}
}

// Common implements Job.
func (j *PaddleJob) Common() Common {
	return Common{&paddle, &j.Spec.RunPolicy, j.Spec.PaddleReplicaSpecs}
}

// Common implements Job.
func (j *MPIJob) Common() Common { return Common{&mpi, &j.Spec.RunPolicy, j.Spec.MPIReplicaSpecs} }

// Common implements Job.
func (j *MPIJobV1) Common() Common { return Common{&mpi, &j.Spec.RunPolicy, j.Spec.MPIReplicaSpecs} }

// Path returns where the roles are written.
func (c Common) Path() *field.Path { return field.NewPath("spec", c.Field) }

// Names returns the roles that the job has, in Kueue's order.
func (c Common) Names() []string {
	rank := func(name string) int {
		return slices.IndexFunc(c.Known, func(known string) bool { return strings.EqualFold(known, name) })
	}
	return slices.SortedFunc(maps.Keys(c.Roles), func(a, b string) int {
		return cmp.Or(rank(a)-rank(b), strings.Compare(a, b))
	})
}
