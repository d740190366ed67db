// Package namespace holds the rules of the admission plugins that refuse pods although their Job
// or Deployment was accepted.
package namespace

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// Rules lists the rules of this package.
var Rules = []*rules.Rule{
	missingNamespace, missingServiceAccount, missingPriorityClass, priorityConflict, missingRuntimeClass,
	runtimeClassConflict, limitRangeBounds, limitRangeDefault, quotaDemandsAmounts, podSecurity,
}

// onCreate adapts a check of admission plugins, which do not look at a Pod again once it exists.
// They cannot judge a pod of which only a part is known.
func onCreate(check func(*rules.PodPass)) func(*rules.PodPass) {
	return func(p *rules.PodPass) {
		if _, isPod := p.Old.(*corev1.Pod); !isPod && !p.Set.Partial {
			check(p)
		}
	}
}

var systemNamespaces = []string{
	metav1.NamespaceDefault, metav1.NamespaceSystem, metav1.NamespacePublic, corev1.NamespaceNodeLease,
}

// Mirrors Lifecycle.Admit, k8s.io/apiserver@v0.36.3 pkg/admission/plugin/namespace/lifecycle.
var missingNamespace = &rules.Rule{
	Name: "missing-namespace", Severity: diag.Error,
	Doc:     "The object's namespace does not exist, so the API server refuses it.",
	Example: "metadata:\n  namespace: no-such-team",
	Check: func(p *rules.Pass) {
		if p.Namespace == "" || p.Old != nil || p.Kind.Is(kinds.ClusterScoped) ||
			!cluster.Known[corev1.Namespace](p.Cluster, "") || slices.Contains(systemNamespaces, p.Namespace) {
			return
		}
		// Gardener keeps its objects in the garden and the seed, and not in the cluster that they describe.
		if strings.HasSuffix(p.Kind.Group, ".gardener.cloud") {
			return
		}
		if _, presence := cluster.Get[corev1.Namespace](p.Cluster, "", p.Namespace); presence == cluster.Absent {
			finding := p.Report(field.NewPath("metadata", "namespace"), "the cluster has no namespace %q", p.Namespace).
				SuggestCreating()
			if !p.Private {
				finding.Suggest(p.Namespace, cluster.Names[corev1.Namespace](p.Cluster, ""))
			}
		}
	},
}

// Mirrors getServiceAccount, k8s.io/kubernetes@v1.36.3 plugin/pkg/admission/serviceaccount.
var missingServiceAccount = &rules.Rule{
	Name: "missing-service-account", Severity: diag.Error,
	Doc:     "The pods name a ServiceAccount that their namespace does not have, so each is refused.",
	Example: "serviceAccountName: tranier",
	CheckPods: onCreate(func(p *rules.PodPass) {
		name, at := p.Set.Pod.Spec.ServiceAccountName, "serviceAccountName"
		if name == "" {
			name, at = p.Set.Pod.Spec.DeprecatedServiceAccount, "serviceAccount"
		}
		if name == "" || name == "default" || p.Set.Added("spec."+at) {
			return
		}
		rules.LookUp[corev1.ServiceAccount](p, workload.SpecPath.Child(at), name)
	}),
}
