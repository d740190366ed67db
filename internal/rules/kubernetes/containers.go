package kubernetes

import (
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest/redact"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var invalidContainer = &rules.Rule{
	Name: "invalid-container", Severity: diag.Error,
	Doc: "The pod has no container, or a container lacks an image or a name of its own, " +
		"or has a policy that does not exist.",
	Example:   "containers:\n- name: main\n  imagePullPolicy: always",
	CheckPods: onPods(checkContainers),
}

var invalidRestartPolicy = &rules.Rule{
	Name: "invalid-restart-policy", Severity: diag.Error,
	Doc:       "The restart policy does not suit the kind: a Job needs Never or OnFailure, and a server Always.",
	Example:   "kind: Job\nspec:\n  template:\n    spec:\n      restartPolicy: Always",
	CheckPods: onPods(checkRestartPolicies),
}

// Mirrors validateContainers, validateInitContainers and validateContainerCommon.
func checkContainers(at fieldRef, pod *corev1.PodSpec) {
	if len(pod.Containers) == 0 {
		at.child("containers").report("a pod needs at least one container")
	}
	if len(pod.EphemeralContainers) > 0 && !at.inStoredPod() {
		at.child("ephemeralContainers").refuse("can only be added to a running pod").Helpf("use kubectl debug")
	}
	names := sets.Set[string]{}
	for container := range workload.Containers(pod) {
		at := at.container(container)
		at.child("name").named(dnsLabel, container.Name)
		unique(at.child("name"), names, container.Name)
		checkImage(at.child("image"), container.Image)
		checkPullPolicy(at.child("imagePullPolicy"), container.ImagePullPolicy)
		emptyOr(at.child("terminationMessagePolicy"), container.TerminationMessagePolicy, "File", "FallbackToLogsOnError")
		if len(container.ResizePolicy) > 0 {
			checkResizePolicy(at, container)
		}
	}
}

func checkImage(at fieldRef, image string) {
	trimmed := strings.TrimSpace(image)
	if at.require(trimmed) && trimmed != image {
		at.refuse("is %.80q, with white space around it", redact.Passwords(image)).
			Repair(at.editTo(strconv.Quote(trimmed))...)
	}
}

func checkPullPolicy(at fieldRef, policy corev1.PullPolicy) {
	emptyOr(at, policy, "Always", "IfNotPresent", "Never")
}

// Mirrors validateResizePolicy.
func checkResizePolicy(at fieldRef, container workload.Container) {
	resources := sets.Set[string]{}
	for i, policy := range container.ResizePolicy {
		at := at.item("resizePolicy", i)
		oneOf(at.child("resourceName"), policy.ResourceName, "cpu", "memory")
		unique(at.child("resourceName"), resources, string(policy.ResourceName))
		at = at.child("restartPolicy")
		oneOf(at, policy.RestartPolicy, "NotRequired", "RestartContainer")
		switch {
		case policy.RestartPolicy != corev1.RestartContainer:
		case at.pod().RestartPolicy == corev1.RestartPolicyNever:
			at.refuse("must be NotRequired in a pod that never restarts")
		case isPlainInitContainer(container):
			at.since(36).refuse("must be NotRequired in an init container that is not a sidecar")
		}
	}
}

// isPlainInitContainer reports whether a container is an init container and no sidecar.
func isPlainInitContainer(container workload.Container) bool {
	return container.Init && !cluster.IsSidecar(container.Container)
}

// Mirrors validateRestartPolicy and validateContainerRestartPolicy.
func checkRestartPolicies(at fieldRef, pod *corev1.PodSpec) {
	emptyOr(at.child("restartPolicy"), pod.RestartPolicy, "Always", "OnFailure", "Never")
	for container := range workload.Containers(pod) {
		at := at.container(container).since(sinceContainerRestartRules)
		nilOr(at.child("restartPolicy"), container.RestartPolicy, "Always", "OnFailure", "Never")
		if len(container.RestartPolicyRules) > 0 {
			checkRestartRules(at, container.Container)
		}
	}
}

func checkRestartRules(at fieldRef, container *corev1.Container) {
	if container.RestartPolicy == nil {
		at.child("restartPolicy").refuse("is required with restartPolicyRules")
	}
	at.child("restartPolicyRules").atMost(len(container.RestartPolicyRules), 20)
	for i, rule := range container.RestartPolicyRules {
		at := at.item("restartPolicyRules", i)
		oneOf(at.child("action"), rule.Action, "Restart", "RestartAllContainers")
		at = at.child("exitCodes")
		if rule.ExitCodes == nil {
			at.missing()
			continue
		}
		oneOf(at.child("operator"), rule.ExitCodes.Operator, "In", "NotIn")
		at.child("values").atMost(len(rule.ExitCodes.Values), 255)
	}
}
