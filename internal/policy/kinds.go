package policy

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload/declared"
)

// checkKinds lets a kind pass that willrun knows: a Policy must keep opening once a release has learnt its kind.
func checkKinds(p *rules.Pass, spec *v1alpha1.PolicySpec) {
	for i := range spec.Kinds {
		kind, at := &spec.Kinds[i], specPath.Child("kinds").Index(i)
		if name, err := schema.ParseGroupVersion(kind.APIVersion); err != nil || name.Version == "" ||
			!strings.Contains(name.Group, ".") {
			p.Report(at.Child("apiVersion"), "%q is not the apiVersion of a custom resource", kind.APIVersion).
				Helpf("write it as the objects do, such as example.com/v1")
		}
		if kind.Kind == "" {
			p.Report(at.Child("kind"), "the declaration names no kind")
		} else if spec.Declaration(kind.APIVersion, kind.Kind) != kind {
			p.Report(at.Child("kind"), "%s of %s is declared twice", kind.Kind, kind.APIVersion).Helpf("merge the two")
		}
		if len(kind.PodSets) == 0 {
			p.Report(at.Child("podSets"), "the declaration has no podSets").Helpf("such as [{template: spec.template}]")
		}
		seen := map[string]bool{}
		for j := range kind.PodSets {
			set, at := &kind.PodSets[j], at.Child("podSets").Index(j)
			path := cmp.Or(set.Template, set.PodSpec)
			if path != "" && seen[path] {
				p.Report(at, "an earlier pod set has the path %s too, so its pods would count twice", path)
			}
			seen[path] = true
			checkPodSet(p, at, set)
		}
	}
}

func checkPodSet(p *rules.Pass, at *field.Path, set *v1alpha1.DeclaredPodSet) {
	if (set.Template == "") == (set.PodSpec == "") {
		p.Report(at, "a pod set needs either template or podSpec").
			Helpf("template leads to metadata and spec, and podSpec to the level of containers")
		return
	}
	name := "template"
	if set.Template == "" {
		name = "podSpec"
	}
	pods := checkPath(p, at.Child(name), cmp.Or(set.Template, set.PodSpec))
	checkNumber := func(at *field.Path, number v1alpha1.DeclaredNumber) {
		rules.AtLeast(p, at, "default", number.Default, 0)
		if number.Path != "" && !checkPath(p, at.Child("path"), number.Path).Follows(pods) && pods != nil {
			p.Report(at.Child("path"), "%s has a wildcard that the path of the pods lacks", number.Path).
				Helpf("the two must be the same up to its last [*]")
		}
	}
	checkNumber(at.Child("count"), set.Count)
	checkNumber(at.Child("multiplier"), set.Multiplier)
	checkNumber(at.Child("minimum"), set.Minimum)
}

func checkPath(p *rules.Pass, at *field.Path, text string) declared.Path {
	path, err := declared.ParsePath(text)
	if err != nil {
		p.Report(at, "%q is not a field path: %v", text, err).Helpf("write it like spec.roles[*].template")
	}
	return path
}
