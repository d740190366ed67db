package workload

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// Origin says that a part of a pod, such as "spec.containers[0].resources", is written at another path.
type Origin struct {
	InPod   string
	Written *field.Path
	// Added marks a part that the author did not write. Whatever lies below it is reported at Written itself.
	Added bool
	// Why, when set, is a note for each finding about the part: the setting that it comes from.
	Why string
}

// Locate turns a path within a Pod ("spec.nodeSelector") into the path at which the author wrote it.
func (s *PodSet) Locate(inPod string) string {
	origin := s.origin(inPod)
	rest := strings.TrimPrefix(inPod, origin.InPod)
	switch {
	case origin.Written == nil:
		return strings.TrimPrefix(rest, ".")
	case origin.Added || rest == "":
		return origin.Written.String()
	case origin.InPod == "":
		return origin.Written.String() + "." + rest
	}
	return origin.Written.String() + rest
}

// Added reports whether a part of the pod comes from its operator and not from its author.
func (s *PodSet) Added(inPod string) bool { return s.origin(inPod).Added }

// Why returns the note for a finding about a part of the pod, or "".
func (s *PodSet) Why(inPod string) string { return s.origin(inPod).Why }

// origin returns the most specific origin of a path, and of equals the last.
func (s *PodSet) origin(inPod string) Origin {
	best := Origin{Written: s.Path}
	for _, origin := range s.Origins {
		if diag.Below(inPod, origin.InPod) && len(origin.InPod) >= len(best.InPod) {
			best = origin
		}
	}
	return best
}

// WrittenAt records that a part of the pod is written outside its template.
func (s *PodSet) WrittenAt(inPod, written *field.Path) {
	s.Origins = append(s.Origins, Origin{InPod: inPod.String(), Written: written})
}

// AddedFor records that the operator adds a part of the pod because of what is written at cause.
func (s *PodSet) AddedFor(inPod, cause *field.Path) {
	s.Origins = append(s.Origins, Origin{InPod: inPod.String(), Written: cause, Added: true})
}

// SpecPath is the root of paths within a Pod.
var SpecPath = field.NewPath("spec")

// MetadataPath is the path of the metadata of an object or a pod.
var MetadataPath = field.NewPath("metadata")

// AnnotationPath returns the path of an annotation within an object or a pod.
func AnnotationPath(key string) *field.Path { return MetadataPath.Child("annotations").Key(key) }

// LabelPath returns the path of a label within an object or a pod.
func LabelPath(key string) *field.Path { return MetadataPath.Child("labels").Key(key) }

// RequestPath returns where within the pod most of a resource is asked for.
func (s *PodSet) RequestPath(name corev1.ResourceName) *field.Path {
	written := func(at *field.Path, resources *corev1.ResourceRequirements) *field.Path {
		if _, ok := resources.Requests[name]; ok {
			return at.Child("resources", "requests").Key(string(name))
		}
		if _, ok := resources.Limits[name]; ok {
			return at.Child("resources", "limits").Key(string(name))
		}
		return nil
	}
	spec := &s.Template.Spec
	if spec.Resources != nil {
		if path := written(SpecPath, spec.Resources); path != nil {
			return path
		}
	}
	var path *field.Path
	largest := int64(-1)
	for container := range Containers(spec) {
		resources := &container.Resources
		asked := cluster.AmountOf(name, cluster.WithDefaults(resources.Requests, resources.Limits)[name]).Value
		if at := written(container.Path(), resources); at != nil && asked > largest {
			path, largest = at, asked
		}
	}
	return cmp.Or(path, SpecPath.Child("containers").Index(0).Child("resources"))
}
