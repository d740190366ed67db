package crd

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/apis/apiextensions"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
)

var notInstalled = &rules.Rule{
	Name: "crd-not-installed", Severity: diag.Error,
	Doc: "Neither the cluster nor the checked files have the CustomResourceDefinition of an operator's kind, " +
		"so the API server has no place for the object.",
	Example: "apiVersion: jobset.x-k8s.io/v1alpha2\nkind: JobSet  # on a cluster without JobSet",
	Check: func(p *rules.Pass) {
		// An object that is stored, or that has been given a UID, shows that its kind is served.
		if !p.Cluster.HasCluster() || !needsCRD(p.Kind) || p.Old != nil || p.Object.GetUID() != "" {
			return
		}
		// Someone who describes a cluster by hand lists only the CRDs that matter to them.
		if p.Cluster.Coverage(kinds.For[apiextensions.CustomResourceDefinition]()).ByHand {
			return
		}
		if name := p.Kind.FullResource(); p.Cluster.CRD(name) == cluster.Absent {
			p.Report(field.NewPath("kind"), "the cluster does not serve the kind %s: it has no CRD %s", p.Kind.Kind, name).
				Helpf("install its operator, or check the CRD's manifest together with this file")
		}
	},
}

// needsCRD reports whether a kind that willrun knows is served by a CRD of the cluster that is checked.
// A Policy may be just a file, and Gardener keeps its objects in other clusters.
func needsCRD(kind *kinds.Kind) bool {
	return !kind.Is(kinds.Builtin) && kind.Resource != "" && kind.Group != v1alpha1.GroupVersion.Group &&
		!strings.HasSuffix(kind.Group, ".gardener.cloud") && kinds.Find(kind.ToAPIVersionAndKind()) != nil
}
