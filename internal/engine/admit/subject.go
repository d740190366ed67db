package admit

import (
	"slices"
	"strings"
	"sync"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/willrun/willrun/internal/engine/admit/celeval"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/workload"
)

// subject is what one request to the API server holds: the object, or a pod that its controller makes.
type subject struct {
	request   *request
	kind      *kinds.Kind
	namespace *corev1.Namespace
	// name is "" where it is generated, and old is nil on a create.
	name string
	old  kinds.Object
	// set is nil for an object that is no Pod.
	set *workload.PodSet

	// written is the JSON form before any mutation. Both it and input are made when the first expression needs them.
	written map[string]any
	input   *celeval.Input
	// doubts are what may differ from the JSON form. They weaken a refusal, and leave a pass alone.
	doubts []doubt
	// actors are the mutators that changed it, and invoked the policies that may run a second time.
	actors   []string
	invoked  []invocation
	reinvoke bool
	// flavorSelector is the part of the node selector in the JSON form that stands for the queue's flavor.
	// selectorMayGrow is set where a flavor may add more.
	flavorSelector  labels.Set
	selectorMayGrow bool
}

// doubt is a change that something may make, and that is not evaluated.
type doubt struct {
	reason string
	// fields are patterns for celeval.NewMask.
	fields []string
}

// allFields are what a mutator of unknown effect may change.
var allFields = []string{"metadata labels", "metadata annotations", "spec", "data", "rules", "subjects"}

func (d doubt) mayChangeAll() bool { return slices.Contains(d.fields, "spec") }

func (s *subject) doubt(reason string, fields ...string) {
	if len(fields) > 0 {
		s.doubts = append(s.doubts, doubt{reason, fields})
	}
}

func (r *request) objectSubject() *subject {
	return &subject{request: r, kind: r.Kind, namespace: r.namespace(), name: r.Object.GetName(), old: r.Old}
}

func (r *request) podSubject(set *workload.PodSet) *subject {
	s := &subject{request: r, kind: kinds.For[corev1.Pod](), namespace: r.namespace(), set: set}
	if _, isPod := r.Object.(*corev1.Pod); isPod {
		s.name, s.old = set.Pod.Name, r.Old
	}
	s.doubts = slices.Clone(r.inherited)
	return s
}

func (s *subject) operation() admissionv1.OperationType {
	if s.old != nil {
		return admissionv1.Update
	}
	return admissionv1.Create
}

func (s *subject) isBuiltinWorkload() bool {
	return s.kind.Is(kinds.Builtin) && s.kind.Is(kinds.Workload)
}

// isTemplated reports whether a controller makes the subject, and not its author.
func (s *subject) isTemplated() bool {
	_, isPod := s.request.Object.(*corev1.Pod)
	return s.set != nil && !isPod
}

// noun names the subject in a message.
func (s *subject) noun() string {
	if s.isTemplated() {
		return "its " + s.set.Role() + "pods"
	}
	return "it"
}

func (s *subject) labels() labels.Set {
	switch {
	case s.input != nil:
		found, _, _ := unstructured.NestedStringMap(s.input.Object.Data, "metadata", "labels")
		return found
	case s.set != nil:
		return s.set.Pod.Labels
	}
	if job, ok := s.request.Object.(*batchv1.Job); ok && len(job.Labels) == 0 {
		return job.Spec.Template.Labels
	}
	return s.request.Object.GetLabels()
}

// view returns what expressions see of the subject now.
func (s *subject) view() *celeval.Input {
	if s.input != nil {
		return s.input
	}
	unknown := serverFields()
	if s.set != nil {
		s.written, unknown = s.podView(unknown)
	} else {
		s.written, unknown = s.objectView(unknown)
	}
	if s.request.Stripped || s.set != nil && s.set.Partial {
		unknown = slices.Concat(unknown, celeval.NewMask("?", "metadata annotations +"))
	}
	if s.old != nil {
		s.doubt("an apply keeps the fields that only the stored object has", "?")
	}
	s.input = &celeval.Input{
		Object:    celeval.Value{Data: s.written, Unknown: unknown},
		OldObject: s.oldValue, Request: s.requestValue, Namespace: s.namespaceValue,
	}
	return s.input
}

// serverFields are set by the API server, or by the tool that sends the object.
var serverFields = sync.OnceValue(func() celeval.Mask {
	return celeval.NewMask("status", "metadata uid", "metadata creationTimestamp", "metadata generation",
		"metadata resourceVersion", "metadata managedFields")
})

// update replaces the JSON form.
func (s *subject) update(data map[string]any) {
	s.input = s.view().With(celeval.Value{Data: data, Unknown: s.view().Object.Unknown})
}

// hiding returns the view with more that is not known.
func (s *subject) hiding(fields ...string) *celeval.Input {
	object := s.view().Object
	object.Unknown = slices.Concat(object.Unknown, celeval.NewMask(fields...))
	return s.view().With(object)
}

// doubtAbout returns the reason of a doubt under which an outcome no longer holds, or "".
func (s *subject) doubtAbout(holds func(*celeval.Input) bool) string {
	var fields []string
	for _, d := range s.doubts {
		fields = append(fields, d.fields...)
		if !holds(s.hiding(fields...)) {
			return d.reason
		}
	}
	return ""
}

// withoutSecrets returns a view from which a message can quote nothing that people keep credentials in.
func (s *subject) withoutSecrets() *celeval.Input {
	fields := []string{"data *", "stringData *", "binaryData *"}
	for depth := range maxPodDepth {
		for _, inContainer := range []string{"env * value", "args *", "command *"} {
			fields = append(fields, strings.Repeat("* ", depth+1)+inContainer)
		}
	}
	input := s.hiding(fields...)
	input.OldObject = func() celeval.Value { return notKnown }
	return input
}

// maxPodDepth is how many steps below an object's root a container can be. A JobSet's is 9.
const maxPodDepth = 12

var notKnown = celeval.Value{Unknown: celeval.Mask{nil}}

func toJSONForm(object any) map[string]any {
	data, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	if err != nil {
		panic(err) // It was decoded from JSON or protobuf.
	}
	return data
}
