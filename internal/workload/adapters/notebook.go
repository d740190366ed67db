package adapters

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/apis/notebook"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
	"github.com/willrun/willrun/internal/workload"
	"github.com/willrun/willrun/internal/workload/declared"
)

var notebookKind = v1alpha1.DeclaredKind{
	Kind: "Notebook", PodSets: []v1alpha1.DeclaredPodSet{{PodSpec: "spec.template.spec"}},
}

// Mirrors generateStatefulSet, github.com/kubeflow/notebooks@v1.11.0 components/notebook-controller/controllers.
func fromNotebook(object *notebook.Notebook, _ workload.Context) *workload.Workload {
	data, _ := json.Marshal(object) // What was decoded from JSON encodes.
	w := fromDeclared(declared.Read(&notebookKind, yamldoc.TreeOfJSON(data).Root, declared.Decode))
	if len(w.Sets) == 0 {
		w.Assume(diag.Starts, "it has no containers")
		return w
	}
	set := w.Sets[0]
	set.Template.Labels, set.Template.Annotations = object.Labels, maps.Clone(object.Annotations)
	maps.DeleteFunc(set.Template.Annotations, func(key, _ string) bool {
		return strings.Contains(key, "kubectl") || strings.Contains(key, "notebook")
	})
	set.WrittenAt(workload.MetadataPath, workload.MetadataPath)
	addLabels(set, map[string]string{"statefulset": object.Name, "notebook-name": object.Name})
	w.Owns = ownedBy("StatefulSet", object.Name)
	_, w.StartsNothing = object.Annotations[notebook.StoppedAnnotation]
	leaveQueueingToPods(w, object)
	return w
}
