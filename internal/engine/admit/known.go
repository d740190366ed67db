package admit

import (
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"

	"github.com/willrun/willrun/internal/diag"
)

// knownWebhooks says what common mutating webhooks may change, by the end of their name. Charts rename
// configurations, but not webhooks.
var knownWebhooks = []struct {
	suffix  string
	changes diag.Premise
}{
	// These add env, a projected volume or a readiness gate, or touch no workload.
	{"iam-for-pods.amazonaws.com", 0},
	{"pod-identity-webhook.amazonaws.com", 0},
	{"pod-ready.common-webhooks.networking.gke.io", 0},
	{".azmk8s.io", 0},
	{"webhook.cert-manager.io", 0},
	{"mutatejob.volcano.sh", 0},
	{".willrun.dev", 0},
	// These only ask for more, though a volume that they add can serve an undeclared mount.
	{"sidecar-injector.istio.io", diag.DeclaredVolumes},
	{"linkerd-proxy-injector.linkerd.io", diag.DeclaredVolumes},
	{"vault.hashicorp.com", diag.DeclaredVolumes},
	{"gcsfuse-sidecar-injector.csi.storage.gke.io", diag.DeclaredVolumes},
	{"mpod.vpc.k8s.aws", 0},
	// The vertical pod autoscaler sets requests and limits, up or down.
	{"vpa.k8s.io", diag.CPUAndMemory | diag.StatedAmounts},
}

// modeledOperators have webhooks whose effect the adapters and queues already restate. Their names are
// a generator's defaults, such as mpod.kb.io, which other projects share, so the service or configuration tells.
var modeledOperators = []string{
	"kueue", "jobset", "lws", "kuberay", "kubeflow-trainer", "training-operator", "dynamo-operator",
}

// changesOf returns the premises about a pod that a webhook may overturn.
func changesOf(configuration string, hook *admissionregistrationv1.MutatingWebhook) diag.Premise {
	for _, known := range knownWebhooks {
		if strings.HasSuffix(hook.Name, known.suffix) {
			return known.changes
		}
	}
	owner := configuration
	if service := hook.ClientConfig.Service; service != nil {
		owner = service.Name
	}
	for _, operator := range modeledOperators {
		if strings.HasPrefix(owner, operator+"-") || strings.Contains(owner, "-"+operator+"-") {
			return 0
		}
	}
	return diag.PodAsWritten
}
