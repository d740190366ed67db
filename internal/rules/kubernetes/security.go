package kubernetes

import (
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/component-helpers/node/util/sysctl"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/lazyregexp"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var invalidSecurityContext = &rules.Rule{
	Name: "invalid-security-context", Severity: diag.Error,
	Doc:       "A security setting is out of range or contradicts another.",
	Example:   "securityContext:\n  privileged: true\n  allowPrivilegeEscalation: false",
	CheckPods: onPods(checkSecurity),
}

// localhostProfile starts the name of a profile on the node, in the annotations that came before the fields.
const localhostProfile = "localhost/"

// Mirrors validateHostUsers.
func checkSecurity(at fieldRef, pod *corev1.PodSpec) {
	atMostOne(at, option{"hostPID", pod.HostPID},
		option{"shareProcessNamespace", ptr.Deref(pod.ShareProcessNamespace, false)})
	if !ptr.Deref(pod.HostUsers, true) {
		const when = "with hostUsers: false"
		forbid(at, when, option{"hostPID", pod.HostPID}, option{"hostIPC", pod.HostIPC})
		forbid(at.rejectedOnlyBy("servers without the feature gate UserNamespacesHostNetworkSupport"), when,
			option{"hostNetwork", pod.HostNetwork})
	}
	if pod.SecurityContext != nil {
		checkPodSecurity(at.child("securityContext"), pod.SecurityContext)
	}
	for container := range workload.Containers(pod) {
		if container.SecurityContext != nil {
			checkContainerSecurity(at.container(container).child("securityContext"), container.Name, container.SecurityContext)
		}
	}
}

func checkID(at fieldRef, id *int64) { between(at, id, 0, math.MaxInt32) }

// Mirrors validatePodSpecSecurityContext.
func checkPodSecurity(at fieldRef, context *corev1.PodSecurityContext) {
	checkID(at.child("runAsUser"), context.RunAsUser)
	checkID(at.child("runAsGroup"), context.RunAsGroup)
	checkID(at.child("fsGroup"), context.FSGroup)
	for i := range context.SupplementalGroups {
		checkID(at.item("supplementalGroups", i), &context.SupplementalGroups[i])
	}
	nilOr(at.child("fsGroupChangePolicy"), context.FSGroupChangePolicy, "Always", "OnRootMismatch")
	nilOr(at.child("supplementalGroupsPolicy"), context.SupplementalGroupsPolicy, "Merge", "Strict")
	nilOr(at.child("seLinuxChangePolicy"), context.SELinuxChangePolicy, "Recursive", "MountOption")
	checkSeccomp(at.child("seccompProfile"), context.SeccompProfile, corev1.SeccompPodAnnotationKey, "")
	checkAppArmor(at.child("appArmorProfile"), context.AppArmorProfile, "")
	checkWindowsOptions(at.child("windowsOptions"), context.WindowsOptions)
	if len(context.Sysctls) > 0 {
		checkSysctls(at, context.Sysctls)
	}
}

// Mirrors ValidateSecurityContext.
func checkContainerSecurity(at fieldRef, container string, context *corev1.SecurityContext) {
	checkID(at.child("runAsUser"), context.RunAsUser)
	checkID(at.child("runAsGroup"), context.RunAsGroup)
	nilOr(at.child("procMount"), context.ProcMount, "Default", "Unmasked")
	if ptr.Deref(context.ProcMount, "") == corev1.UnmaskedProcMount && ptr.Deref(at.pod().HostUsers, true) {
		at.child("procMount").refuse("can be Unmasked only with hostUsers: false").
			Resting(at.premise(diag.SecurityFields))
	}
	// The server knows the capability only under this name.
	admin := context.Capabilities != nil && slices.Contains(context.Capabilities.Add, "CAP_SYS_ADMIN")
	if !ptr.Deref(context.AllowPrivilegeEscalation, true) && (admin || ptr.Deref(context.Privileged, false)) {
		at.child("allowPrivilegeEscalation").refuse("cannot be false in a container that is privileged or has CAP_SYS_ADMIN")
	}
	checkSeccomp(at.child("seccompProfile"), context.SeccompProfile, corev1.SeccompContainerAnnotationKeyPrefix, container)
	checkAppArmor(at.child("appArmorProfile"), context.AppArmorProfile, container)
	checkWindowsOptions(at.child("windowsOptions"), context.WindowsOptions)
}

// Mirrors validateSeccompProfileField.
func checkSeccomp(at fieldRef, profile *corev1.SeccompProfile, annotation, container string) {
	if profile == nil {
		return
	}
	checkProfile(at, string(profile.Type), profile.LocalhostProfile, annotation, container)
	at.child("localhostProfile").descending(ptr.Deref(profile.LocalhostProfile, ""))
}

// Mirrors ValidateAppArmorProfileField.
func checkAppArmor(at fieldRef, profile *corev1.AppArmorProfile, container string) {
	if profile == nil {
		return
	}
	checkProfile(at, string(profile.Type), profile.LocalhostProfile,
		corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix, container)
	name := profile.LocalhostProfile
	if name != nil && (*name == "" || strings.TrimSpace(*name) != *name || len(*name) > 4095) {
		at.child("localhostProfile").refuse("must have 1 to 4095 characters, with no white space around them")
	}
}

// checkProfile checks what seccomp and AppArmor profiles share,
// and that the older annotation, if there is one, says the same.
func checkProfile(at fieldRef, kind string, local *string, annotation, container string) {
	if !oneOf(at.child("type"), kind, "RuntimeDefault", "Localhost", "Unconfined") {
		return
	}
	if (kind == "Localhost") != (local != nil) {
		at.child("localhostProfile").refuse("must be set if, and only if, type is Localhost")
		return
	}
	annotations := at.set.Template.Annotations
	if len(annotations) == 0 {
		return
	}
	older, found := annotations[annotation+container]
	same := kind == "Unconfined" && older == "unconfined" || local != nil && older == localhostProfile+*local ||
		kind == "RuntimeDefault" && (older == "runtime/default" || older == "docker/default")
	if found && !same {
		at.refuse("differs from the annotation %s%.80s", annotation, container).Helpf("remove the annotation")
	}
}

const sysctlPart = `[a-z0-9]([a-z0-9_-]*[a-z0-9])?`

var sysctlName = lazyregexp.New(`^` + sysctlPart + `([./]` + sysctlPart + `)*$`)

// Mirrors validateSysctls.
func checkSysctls(at fieldRef, settings []corev1.Sysctl) {
	names := sets.Set[string]{}
	for i, setting := range settings {
		at := at.item("sysctls", i).child("name")
		unique(at, names, setting.Name)
		namespace, _, _ := sysctl.GetNamespace(setting.Name)
		switch {
		case !at.require(setting.Name):
		case len(setting.Name) > 253 || !sysctlName().MatchString(setting.Name):
			at.refuse("cannot be %.80q", setting.Name).Helpf("write it like net.core.somaxconn")
		case namespace == sysctl.NetNamespace && at.pod().HostNetwork:
			at.refuse("is %s, which cannot be set with hostNetwork", setting.Name)
		case namespace == sysctl.IPCNamespace && at.pod().HostIPC:
			at.refuse("is %s, which cannot be set with hostIPC", setting.Name)
		}
	}
}
