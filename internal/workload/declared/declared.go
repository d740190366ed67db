// Package declared finds the pods of an object by the field paths that a declaration of its kind gives.
package declared

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/go-json-experiment/json"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// Pods are what a declaration finds in one object.
type Pods struct {
	*v1alpha1.DeclaredKind
	Sets []Set
	// Mismatches are where the object is not as declared. The Sets are then incomplete.
	Mismatches []Mismatch
	// Guessed is set when nobody has declared the kind, and its pods only look like pods.
	Guessed bool
}

// Set is one match of a declared pod set.
type Set struct {
	Name     string
	Template corev1.PodTemplateSpec
	// Path is where the template is written, or with SpecOnly its spec.
	Path     *field.Path
	SpecOnly bool

	Count, Multiplier, Minimum int32
	CountPath                  *field.Path
}

// Mismatch is one place where an object is not as declared.
type Mismatch struct {
	Path    *field.Path
	Message string
}

// Decoder fills a target from the value at a path, and reports whether it could.
type Decoder func(at *field.Path, value *yamldoc.Node, target any) bool

// Decode is the Decoder for where nobody is told what is wrong. It passes over unknown fields.
func Decode(_ *field.Path, value *yamldoc.Node, target any) bool {
	return json.Unmarshal(yamldoc.AppendJSON(nil, value), target, yamldoc.BoundedQuantities) == nil
}

// maxSets bounds the work for one object.
const maxSets = 256

// Read finds the pods in an object.
func Read(kind *v1alpha1.DeclaredKind, root *yamldoc.Node, decode Decoder) *Pods {
	pods := &Pods{DeclaredKind: kind}
	for i := range kind.PodSets {
		pods.add(&kind.PodSets[i], root, decode)
	}
	if len(pods.Sets) == 0 && len(pods.Mismatches) == 0 {
		pods.mismatch(nil, "it has no pods at any path that is declared for a %s", kind.Kind)
	}
	return pods
}

func (p *Pods) mismatch(at *field.Path, format string, args ...any) {
	p.Mismatches = append(p.Mismatches, Mismatch{at, fmt.Sprintf(format, args...)})
}

// parse is for a Policy that a Go program has made, which nothing has validated.
func (p *Pods) parse(text string) (Path, bool) {
	path, err := ParsePath(text)
	if err != nil {
		p.mismatch(nil, "the declared path %q does not parse: %v", text, err)
	}
	return path, err == nil
}

func (p *Pods) add(declared *v1alpha1.DeclaredPodSet, root *yamldoc.Node, decode Decoder) {
	path, ok := p.parse(cmp.Or(declared.Template, declared.PodSpec))
	if !ok {
		return
	}
	for _, found := range path.find(root) {
		if len(p.Sets)+len(p.Mismatches) >= maxSets {
			p.mismatch(found.at, "only the first %d pod sets are read", maxSets)
			return
		}
		set := Set{Name: found.name, Path: found.at, SpecOnly: declared.Template == ""}
		var target any = &set.Template
		if set.SpecOnly {
			target = &set.Template.Spec
		}
		if !found.holdsPods(set.SpecOnly) || !decode(found.at, found.node, target) {
			p.mismatch(found.at, "%s is declared to hold pods, and has no containers where they belong", found.at)
			continue
		}
		before := len(p.Mismatches)
		set.Count, set.CountPath = p.number(declared.Count, root, found, 1)
		set.Multiplier, _ = p.number(declared.Multiplier, root, found, 1)
		set.Minimum = 1
		if p.Together {
			set.Minimum = set.Count
		}
		set.Minimum, _ = p.number(declared.Minimum, root, found, set.Minimum)
		if len(p.Mismatches) > before {
			// The template is still checked, and no number proves anything.
			set.Minimum = 0
		}
		p.Sets = append(p.Sets, set)
	}
}

func (m match) holdsPods(specOnly bool) bool {
	spec := m.node
	if !specOnly {
		spec = yamldoc.Get(spec, "spec")
	}
	return yamldoc.IsList(yamldoc.Get(spec, "containers"))
}

// number returns a number of a set, and where it is written, if it is.
func (p *Pods) number(
	declared v1alpha1.DeclaredNumber, root *yamldoc.Node, set match, unstated int32,
) (int32, *field.Path) {
	unstated = ptr.Deref(declared.Default, unstated)
	if declared.Path == "" {
		return unstated, nil
	}
	path, ok := p.parse(declared.Path)
	found := path.boundTo(set.steps).find(root)
	if !ok || len(found) == 0 {
		return unstated, nil
	}
	number, err := strconv.ParseUint(yamldoc.Text(found[0].node), 10, 31)
	if err != nil {
		p.mismatch(found[0].at, "%s is declared to count pods, and is not a whole number of 0 or more", found[0].at)
		return unstated, nil
	}
	return int32(number), found[0].at
}
