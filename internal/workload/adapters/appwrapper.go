package adapters

import (
	"cmp"
	"encoding/json"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/apis/appwrapper"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
	"github.com/willrun/willrun/internal/workload"
	"github.com/willrun/willrun/internal/workload/declared"
)

const appWrapperLabel = "workload.codeflare.dev/appwrapper"

// Wrapped returns the header and metadata of a component, and the object if it is of a known kind and decodes.
func Wrapped(component *appwrapper.Component) (header metav1.PartialObjectMetadata, object kinds.Object) {
	root := yamldoc.TreeOfJSON(component.Template.Raw).Root
	if root == nil || !declared.Decode(nil, root, &header) {
		return header, nil
	}
	if kind := kinds.Find(header.APIVersion, header.Kind); kind != nil {
		if object = kind.New(); declared.Decode(nil, root, object) {
			return header, kind.Current(object)
		}
	}
	return header, nil
}

// DeclaredPods returns the pods at the paths of a component's podSets. Their paths start at the component.
func DeclaredPods(component *appwrapper.Component, kind string) *declared.Pods {
	declaration := &v1alpha1.DeclaredKind{Kind: kind}
	for _, set := range component.PodSets {
		declaration.PodSets = append(declaration.PodSets,
			v1alpha1.DeclaredPodSet{Template: set.Path, Count: v1alpha1.DeclaredNumber{Default: set.Replicas}})
	}
	data, _ := json.Marshal(component) // What was decoded from JSON encodes.
	return declared.Read(declaration, yamldoc.TreeOfJSON(data).Root, declared.Decode)
}

// fromAppWrapper takes each component as its own kind, or else by its podSets, as GetComponentPodSpecs does in
// github.com/project-codeflare/appwrapper@v1.2.1 pkg/utils.
func fromAppWrapper(wrapper *appwrapper.AppWrapper, ctx workload.Context) *workload.Workload {
	w := &workload.Workload{Finishes: true, Owns: labeled(appWrapperLabel, wrapper.Name)}
	w.GangWhenQueued = true
	for i := range wrapper.Spec.Components {
		component, at := &wrapper.Spec.Components[i], workload.SpecPath.Child("components").Index(i)
		header, object := Wrapped(component)
		if _, nested := object.(*appwrapper.AppWrapper); nested {
			continue
		}
		part := workload.Part{Kind: header.Kind, Name: header.Name, Path: at.Child("template"), JSON: component.Template.Raw}
		w.Parts = append(w.Parts, part)
		switch {
		case object != nil && kinds.Of(object).Is(kinds.Workload):
			addWrapped(w, Convert(object, ctx), header.Name, part.Path)
		case len(component.PodSets) > 0:
			pods := DeclaredPods(component, header.Kind)
			addWrapped(w, fromDeclared(pods), header.Name, at)
			w.Assume(diag.PodAsWritten, "the operator of its %s may change the pods", header.Kind)
			if len(pods.Mismatches) > 0 {
				w.Assume(diag.Starts, "the pods of its %s are not known", header.Kind)
			}
		case header.Kind == "PersistentVolumeClaim":
			w.CreatedClaims = append(w.CreatedClaims, header.Name)
		case !slices.Contains([]string{"Service", "ConfigMap", "Secret", "ServiceAccount"}, header.Kind):
			w.Assume(diag.Prediction, "what its %s means for the pods is not modelled", cmp.Or(header.Kind, "component"))
		}
	}
	for _, set := range w.Sets {
		addLabels(set, map[string]string{appWrapperLabel: wrapper.Name})
	}
	suspendIf(w, wrapper.Spec.Suspend, workload.SpecPath.Child("suspend"))
	setManagedBy(w, wrapper.Spec.ManagedBy, appwrapper.Controller)
	return w
}

// addWrapped adds the pods of an object that is written at a path.
func addWrapped(w, inner *workload.Workload, name string, at *field.Path) {
	if inner == nil {
		return
	}
	below := func(path *field.Path) *field.Path {
		if path == nil {
			return at
		}
		return at.Child(path.String())
	}
	if len(w.Sets) == 0 {
		w.Env = inner.Env
	} else {
		w.Env = nil
	}
	for _, set := range inner.Sets {
		if len(inner.Sets) == 1 {
			set.Name = cmp.Or(name, set.Name)
		}
		set.Name, set.Queued = uniqueName(w, set.Name), set.Count
		set.Path, set.CountPath, set.Exclusive.Path = below(set.Path), below(set.CountPath), below(set.Exclusive.Path)
		for i := range set.Origins {
			set.Origins[i].Written = below(set.Origins[i].Written)
		}
		w.Sets = append(w.Sets, set)
	}
	w.Gang, w.Finishes = w.Gang || inner.Gang, w.Finishes && inner.Finishes
	w.OrderUnknown = w.OrderUnknown || inner.OrderUnknown
	w.Scheduler = cmp.Or(w.Scheduler, inner.Scheduler)
	w.Assumptions = append(w.Assumptions, inner.Assumptions...)
	w.CreatedClaims = append(w.CreatedClaims, inner.CreatedClaims...)
	if inner.Suspended != "" {
		w.Assume(diag.Starts, "its component %s is suspended", name)
	}
}
