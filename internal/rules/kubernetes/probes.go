package kubernetes

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var invalidProbe = &rules.Rule{
	Name: "invalid-probe", Severity: diag.Error,
	Doc: "A probe or lifecycle hook has no single action, has numbers out of range, " +
		"or is on an init container that is no sidecar.",
	Example:   "livenessProbe:\n  httpGet: {port: \"8000\"}\n  successThreshold: 3",
	CheckPods: onContainers(checkProbes),
}

func checkProbes(at fieldRef, container workload.Container) {
	if isPlainInitContainer(container) {
		// A server without the feature gate drops a lifecycle that holds only stopSignal.
		hooks := container.Lifecycle
		hooked := hooks != nil && (hooks.StopSignal == nil || hooks.PostStart != nil || hooks.PreStop != nil)
		forbid(at, "on an init container, unless restartPolicy: Always makes it a sidecar",
			option{"livenessProbe", container.LivenessProbe != nil}, option{"readinessProbe", container.ReadinessProbe != nil},
			option{"startupProbe", container.StartupProbe != nil}, option{"lifecycle", hooked})
		return
	}
	checkLivenessOrStartupProbe(at.child("livenessProbe"), container.LivenessProbe)
	checkLivenessOrStartupProbe(at.child("startupProbe"), container.StartupProbe)
	if probe := container.ReadinessProbe; probe != nil {
		at := at.child("readinessProbe")
		checkProbe(at, probe)
		atLeast(at.child("successThreshold"), &probe.SuccessThreshold, 0)
		forbid(at,
			"on a probe that stops nothing", option{"terminationGracePeriodSeconds", probe.TerminationGracePeriodSeconds != nil})
	}
	if hooks := container.Lifecycle; hooks != nil {
		checkHook(at.child("lifecycle.postStart"), hooks.PostStart)
		checkHook(at.child("lifecycle.preStop"), hooks.PreStop)
	}
}

// checkLivenessOrStartupProbe checks a probe whose failure stops the container.
// Mirrors validateLivenessProbe and validateStartupProbe.
func checkLivenessOrStartupProbe(at fieldRef, probe *corev1.Probe) {
	if probe == nil {
		return
	}
	checkProbe(at, probe)
	atLeast(at.child("terminationGracePeriodSeconds"), probe.TerminationGracePeriodSeconds, 1)
	if probe.SuccessThreshold != 0 && probe.SuccessThreshold != 1 {
		at := at.child("successThreshold")
		at.refuse("is %d, and must be 1", probe.SuccessThreshold).
			Helpf("leave it out; failureThreshold says how many failures in a row stop the container")
	}
}

// Mirrors validateProbe.
func checkProbe(at fieldRef, probe *corev1.Probe) {
	checkAction(at, probe.Exec, probe.HTTPGet, probe.TCPSocket, option{"grpc", probe.GRPC != nil})
	if probe.GRPC != nil {
		checkPortNumber(at.child("grpc.port"), probe.GRPC.Port)
	}
	atLeast(at.child("initialDelaySeconds"), &probe.InitialDelaySeconds, 0)
	atLeast(at.child("timeoutSeconds"), &probe.TimeoutSeconds, 0)
	atLeast(at.child("periodSeconds"), &probe.PeriodSeconds, 0)
	atLeast(at.child("failureThreshold"), &probe.FailureThreshold, 0)
}

// Mirrors validateLifecycle and validateSleepAction.
func checkHook(at fieldRef, hook *corev1.LifecycleHandler) {
	if hook == nil {
		return
	}
	checkAction(at, hook.Exec, hook.HTTPGet, hook.TCPSocket, option{"sleep", hook.Sleep != nil})
	if hook.Sleep == nil {
		return
	}
	grace := ptr.Deref(at.pod().TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)
	if grace < 0 && !at.inBuiltinTemplate() {
		grace = 1
	}
	if seconds := hook.Sleep.Seconds; seconds < 0 || seconds > grace {
		at.child("sleep.seconds").
			refuse("is %d, and must be from 0 to the pod's terminationGracePeriodSeconds, %d", seconds, grace)
	}
}

// checkAction checks the actions that probes and hooks share. Each has one more of its own.
// Mirrors validateHandler.
func checkAction(
	at fieldRef, exec *corev1.ExecAction, get *corev1.HTTPGetAction, tcp *corev1.TCPSocketAction, own option,
) {
	exactlyOne(at, option{"exec", exec != nil}, option{"httpGet", get != nil}, option{"tcpSocket", tcp != nil}, own)
	if exec != nil && len(exec.Command) == 0 {
		at.child("exec.command").missing()
	}
	if tcp != nil {
		checkPortReference(at.child("tcpSocket.port"), tcp.Port)
	}
	if get != nil {
		at := at.child("httpGet")
		checkPortReference(at.child("port"), get.Port)
		emptyOr(at.child("scheme"), get.Scheme, "HTTP", "HTTPS")
		for i, header := range get.HTTPHeaders {
			at.item("httpHeaders", i).child("name").named(headerName, header.Name)
		}
	}
}
