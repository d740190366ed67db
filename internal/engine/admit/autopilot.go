package admit

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/gke"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
	kueuerules "github.com/willrun/willrun/internal/rules/kueue"
	"github.com/willrun/willrun/internal/workload"
)

// autopilotPod is one set's pod before Autopilot's constraints. Each check names the constraint as Warden does.
type autopilotPod struct {
	*rules.PodPass
	request *request
	spec    *corev1.PodSpec
	// classDoubt says why the pod may have a ComputeClass that it does not select, or is "".
	classDoubt string
}

// checkAutopilot reports what Autopilot refuses of a pod.
func (r *request) checkAutopilot(set *workload.PodSet, namespace *corev1.Namespace) {
	// Warden has seen the template of a built-in kind that is stored, or is about to.
	if set.OwnedByOther || r.Admitted && r.Kind.Is(kinds.Builtin) {
		return
	}
	if r.Namespace == "kube-system" || strings.HasPrefix(r.Namespace, "gke-") {
		r.assume("Autopilot may reserve the namespace "+r.Namespace, diag.Accepted)
		return
	}
	p := autopilotPod{PodPass: r.Pods(set), request: r, spec: &set.Pod.Spec, classDoubt: r.mayHaveClass(namespace)}
	p.checkGPUs()
	p.checkSelector()
	p.checkStorage()
	p.checkPrivileges()
}

func (r *request) mayHaveClass(namespace *corev1.Namespace) string {
	view := r.Cluster.Unrecorded()
	isOwn := func(name string) bool { return !strings.HasPrefix(name, "autopilot") }
	byDefault, _ := view.DefaultComputeClass()
	switch {
	case view.Hidden(kinds.For[gke.ComputeClass](), ""):
		return "the cluster's ComputeClasses are not known, and one may be the default"
	case byDefault != nil:
		return "the ComputeClass default may apply to its pods"
	case namespace == nil && slices.ContainsFunc(cluster.Names[gke.ComputeClass](view, ""), isOwn):
		return "its namespace is not known, and may have a default ComputeClass"
	}
	return ""
}

// refuse reports a refusal that holds while some premises do. With a reason for doubt, it is no proof.
func (p *autopilotPod) refuse(
	rule *rules.Rule, at *field.Path, restsOn diag.Premise, doubt, format string, args ...any,
) *diag.Finding {
	finding := p.ReportAs(rule, at, "GKE Autopilot refuses "+format, args...).Resting(restsOn)
	if doubt != "" {
		finding.Resting(diag.AdmittedFields)
		p.request.assume(doubt, diag.AdmittedFields)
	}
	return finding
}

// isQueuedFirst reports whether Kueue adds a flavor's selector before Warden sees a template or a pod.
func (p *autopilotPod) isQueuedFirst() bool {
	_, managed := kueuerules.QueueOf(p.Unrecorded())
	return (managed || p.Workload.Queue != "") && !p.Kind.Is(kinds.Builtin)
}

// checkGPUs is autogke-gpu-limitation.
func (p *autopilotPod) checkGPUs() {
	if p.Set.Requests.Of(gke.GPU) == 0 {
		at := slices.IndexFunc(p.spec.Tolerations, func(t corev1.Toleration) bool {
			return t.Key == string(gke.GPU) && t.Operator == corev1.TolerationOpExists
		})
		if at >= 0 && !p.Workload.EveryNode && len(p.spec.ResourceClaims) == 0 && !selects(p.spec, gke.ComputeClassLabel) {
			p.refuse(autopilotGPUs, workload.SpecPath.Child("tolerations").Index(at), diag.ResourceNames, p.classDoubt,
				"the toleration of %s in a pod that requests no GPU", gke.GPU).Helpf("remove the toleration")
		}
		return
	}
	if selects(p.spec, gke.AcceleratorLabel) || p.isQueuedFirst() {
		return
	}
	doubt, name := p.classDoubt, p.spec.NodeSelector[gke.ComputeClassLabel]
	if selects(p.spec, gke.ComputeClassLabel) && !gke.IsPredefinedClass(name) {
		class, presence := cluster.Get[gke.ComputeClass](p.Cluster.Unrecorded(), "", name)
		if doubt = ""; name == "" || presence == cluster.NotKnown || class != nil && mayHaveGPUs(class) {
			return
		}
	}
	p.refuse(autopilotGPUs, workload.SpecPath.Child("nodeSelector"), diag.NodeSelectors|diag.ResourceNames, doubt,
		"a pod that requests %s and selects neither %s nor a ComputeClass with GPUs", gke.GPU, gke.AcceleratorLabel).
		Helpf("add a node selector such as %s: nvidia-l4", gke.AcceleratorLabel)
}

// mayHaveGPUs also counts a priority whose machines come with GPUs. Their families begin with A or G.
func mayHaveGPUs(class *gke.ComputeClass) bool {
	return slices.ContainsFunc(class.Spec.Priorities, func(priority gke.Priority) bool {
		machine := priority.MachineType + priority.MachineFamily
		return priority.GPU != gke.GPUs{} || strings.HasPrefix(machine, "a") || strings.HasPrefix(machine, "g")
	})
}

// checkSelector is autogke-node-affinity-selector-limitation. A ComputeClass can give its nodes further labels.
func (p *autopilotPod) checkSelector() {
	class := p.spec.NodeSelector[gke.ComputeClassLabel]
	if selects(p.spec, gke.ComputeClassLabel) && !gke.IsPredefinedClass(class) {
		return
	}
	for _, key := range slices.Sorted(maps.Keys(p.spec.NodeSelector)) {
		at := workload.SpecPath.Child("nodeSelector").Key(key)
		separates := func(t corev1.Toleration) bool { return t.Key == key || t.Key == "" }
		switch {
		case key == gke.PoolLabel:
			p.refuse(autopilotSelector, at, diag.NodeSelectors, "", "a pod that selects a node pool").
				Helpf("select the hardware instead, or a ComputeClass")
		case !gke.IsSystemLabel(key) && !slices.ContainsFunc(p.spec.Tolerations, separates) && !p.isQueuedFirst():
			p.refuse(autopilotSelector, at, diag.NodeSelectors, p.classDoubt,
				"the selector %s, which is not a GKE label, unless the pod tolerates a taint with that key", key).
				Helpf("remove it, or tolerate the taint %s=%s:NoSchedule to get nodes of its own", key, p.spec.NodeSelector[key])
		}
	}
}

// checkStorage is autogke-pod-limit-constraints, for the one maximum that is the same in all releases seen.
func (p *autopilotPod) checkStorage() {
	const most = 10 << 30
	// A sidecar that GKE injects may be exempt.
	asked := cluster.Amount{Name: corev1.ResourceEphemeralStorage}
	asked.Value = cluster.Requests(cmp.Or(p.Set.Unmutated, p.Set.Pod)).Of(asked.Name)
	if asked.Value > most && isGeneralPurpose(p.Set) && !p.isQueuedFirst() {
		p.refuse(autopilotStorage, workload.SpecPath.Child("containers"), diag.NodeSelectors, p.classDoubt,
			"a general-purpose pod with %s, as it allows 10Gi", asked).
			Helpf("use a generic ephemeral volume, or select a compute class")
	}
}

// allowedCapabilities has NET_ADMIN, which a setting of the cluster allows, and IPC_LOCK, which RDMA needs.
var allowedCapabilities = strings.Fields(`AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE
	NET_RAW SETFCAP SETGID SETPCAP SETUID SYS_CHROOT SYS_PTRACE NET_ADMIN IPC_LOCK`)

// checkPrivileges is autogke-disallow-privilege, -disallow-hostnamespaces, -default-linux-capabilities, -no-host-port
// and -no-write-mode-hostpath.
func (p *autopilotPod) checkPrivileges() {
	refuse := func(at *field.Path, format string, args ...any) {
		p.refuse(autopilotPrivileges, at, diag.AdmittedFields, p.mayBeAllowlisted(), format, args...)
	}
	for i, shared := range []bool{p.spec.HostNetwork, p.spec.HostPID, p.spec.HostIPC} {
		if name := []string{"hostNetwork", "hostPID", "hostIPC"}[i]; shared {
			refuse(workload.SpecPath.Child(name), "a pod with %s", name)
		}
	}
	_, assignsPorts := p.Set.Pod.Annotations[gke.HostPortsAnnotation]
	mounted := map[string]bool{}
	for container := range workload.Containers(p.spec) {
		context := ptr.Deref(container.SecurityContext, corev1.SecurityContext{})
		if ptr.Deref(context.Privileged, false) {
			refuse(container.Path().Child("securityContext", "privileged"), "a privileged container")
		}
		for i, capability := range ptr.Deref(context.Capabilities, corev1.Capabilities{}).Add {
			if !slices.Contains(allowedCapabilities, strings.TrimPrefix(strings.ToUpper(string(capability)), "CAP_")) {
				refuse(container.Path().Child("securityContext", "capabilities", "add").Index(i), "the capability %s", capability)
			}
		}
		for i, port := range container.Ports {
			if port.HostPort != 0 && !assignsPorts && !p.spec.HostNetwork {
				refuse(container.Path().Child("ports").Index(i).Child("hostPort"), "a host port")
			}
		}
		for _, mount := range container.VolumeMounts {
			mounted[mount.Name] = true
		}
	}
	for i, volume := range p.spec.Volumes {
		if volume.HostPath != nil && mounted[volume.Name] && !mayBeMounted(volume.HostPath.Path) {
			refuse(workload.SpecPath.Child("volumes").Index(i).Child("hostPath"), "a hostPath volume outside /var/log")
		}
	}
}

// mayBeMounted also has the folder of the GPU's libraries, which GKE's own examples for Autopilot mount.
func mayBeMounted(hostPath string) bool {
	folder := path.Clean(hostPath) + "/"
	return strings.HasPrefix(folder, "/var/log/") || strings.HasPrefix(folder, "/home/kubernetes/bin/")
}

// mayBeAllowlisted says why a pod may be exempt from the limits on privileges, or returns "".
// GKE has allowlists of its own, for its partners' agents and for the helpers of GPUDirect.
func (p *autopilotPod) mayBeAllowlisted() string {
	view := p.Cluster.Unrecorded()
	isGoogles := func(c corev1.Container) bool {
		return strings.Contains(c.Image, "/gce-ai-infra/") || strings.Contains(c.Image, "gke-release/")
	}
	switch {
	case !cluster.Known[gke.WorkloadAllowlist](view, ""):
		return "the cluster's WorkloadAllowlists are not known, and one may exempt it"
	case len(cluster.Names[gke.WorkloadAllowlist](view, "")) > 0:
		return "one of the cluster's WorkloadAllowlists may exempt it"
	case p.Set.Requests.Of(gke.GPU)+p.Set.Requests.Of(gke.TPU) == 0,
		slices.ContainsFunc(slices.Concat(p.spec.InitContainers, p.spec.Containers), isGoogles):
		return "one of GKE's own allowlists may exempt it"
	}
	return ""
}
