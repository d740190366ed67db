package admit

import (
	"strings"

	"github.com/willrun/willrun/internal/kinds"
)

// IsRecreatedOnApply reports whether the tool that applies an object deletes the stored one first:
// Helm and Argo CD do so for hooks, and Argo CD and Flux where they are told to force.
func IsRecreatedOnApply(object kinds.Object) bool {
	annotations := object.GetAnnotations()
	return annotations["helm.sh/hook"] != "" || annotations["argocd.argoproj.io/hook"] != "" ||
		strings.Contains(annotations["argocd.argoproj.io/sync-options"], "Force=true") ||
		strings.EqualFold(annotations["kustomize.toolkit.fluxcd.io/force"], "enabled")
}
