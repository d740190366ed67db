package policy

import (
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/rules"
)

func checkWebhooks(p *rules.Pass, webhooks []v1alpha1.MutatingWebhook) {
	seen := sets.New[string]()
	for i, hook := range webhooks {
		at := specPath.Child("kubernetes", "webhooks").Index(i)
		if len(validation.IsFullyQualifiedName(at, hook.Name)) > 0 {
			p.Report(at.Child("name"), "%q is not the name of a webhook", hook.Name).
				Helpf("give webhooks[].name of its configuration, such as inject.example.com")
		} else if seen.Has(hook.Name) {
			p.Report(at.Child("name"), "an earlier webhook is named %q too", hook.Name)
		}
		seen.Insert(hook.Name)
		p.CheckLabels(at.Child("nodeSelector"), hook.NodeSelector)
		checkTolerations(p, at.Child("tolerations"), hook.Tolerations)
		for j, change := range hook.MayChange {
			rules.OneOf(p, at.Child("mayChange").Index(j), change, v1alpha1.ChangesTolerations,
				v1alpha1.ChangesNodeSelection, v1alpha1.ChangesResources, v1alpha1.ChangesSchedulerName,
				v1alpha1.ChangesSecurityContext, v1alpha1.ChangesVolumes)
		}
		for j := range hook.Sidecars {
			checkSidecar(p, at.Child("sidecars").Index(j), &hook.Sidecars[j])
		}
	}
}

// checkSidecar finds here what would otherwise be blamed on every pod.
func checkSidecar(p *rules.Pass, at *field.Path, sidecar *v1alpha1.Sidecar) {
	if len(validation.IsDNS1123Label(sidecar.Name)) > 0 {
		p.Report(at.Child("name"), "%q is not the name of a container", sidecar.Name)
	}
	checkAmounts(p, at.Child("requests"), sidecar.Requests)
	checkAmounts(p, at.Child("limits"), sidecar.Limits)
	for _, name := range sets.List(sets.KeySet(sidecar.Limits)) {
		if request, limit := sidecar.Requests[name], sidecar.Limits[name]; request.Cmp(limit) > 0 {
			p.Report(at.Child("requests").Key(string(name)), "the request of %s is above the limit of %s", &request, &limit)
		}
	}
}
