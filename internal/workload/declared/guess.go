package declared

import (
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// Guess returns a pod set for each place in an object's spec that looks like a pod template or a PodSpec.
func Guess(root *yamldoc.Node) (sets []v1alpha1.DeclaredPodSet) {
	var visit func(m match, path, count string)
	visit = func(m match, path, count string) {
		set := v1alpha1.DeclaredPodSet{Count: v1alpha1.DeclaredNumber{Path: count}}
		isTemplate := strings.Contains(strings.ToLower(m.lastStep()), "template")
		switch {
		case isTemplate && hasContainers(yamldoc.Get(m.node, "spec")):
			set.Template = path
		case hasContainers(m.node) && hasOnlyPodFields(m.node):
			set.PodSpec = path
		default:
			if yamldoc.Get(m.node, "replicas") != nil {
				count = path + ".replicas"
			}
			for _, child := range m.children() {
				if yamldoc.IsList(m.node) {
					visit(child, path+"[*]", count)
				} else {
					visit(child, string(yamldoc.AppendKey([]byte(path), child.lastStep())), count)
				}
			}
			return
		}
		samePods := func(other v1alpha1.DeclaredPodSet) bool { return other.Template+other.PodSpec == path }
		if i := slices.IndexFunc(sets, samePods); i < 0 && len(sets) < maxSets {
			sets = append(sets, set)
		} else if i >= 0 && len(count) > len(sets[i].Count.Path) {
			sets[i].Count.Path = count
		}
	}
	for _, spec := range (Path{"spec"}).find(root) {
		visit(spec, "spec", "")
	}
	return sets
}

// hasContainers is false of the patterns in policies, whose containers have no proper names.
func hasContainers(spec *yamldoc.Node) bool {
	containers := yamldoc.Get(spec, "containers")
	return yamldoc.IsList(containers) && slices.ContainsFunc(containers.Content, func(container *yamldoc.Node) bool {
		return len(validation.IsDNS1123Label(yamldoc.GetString(yamldoc.Follow(container), "name"))) == 0
	})
}

// hasOnlyPodFields tells a PodSpec from an operator's own settings, among which there may be containers.
func hasOnlyPodFields(spec *yamldoc.Node) bool {
	for key := range yamldoc.Members(spec) {
		isField := func(name string) bool { return strings.EqualFold(name, key.Value) }
		if _, ok := reflect.TypeFor[corev1.PodSpec]().FieldByNameFunc(isField); !ok {
			return false
		}
	}
	return true
}
