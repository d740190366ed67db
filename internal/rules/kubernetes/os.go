package kubernetes

import (
	"strings"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var invalidForOS = &rules.Rule{
	Name: "invalid-for-os", Severity: diag.Error,
	Doc: "The pod names its operating system and has a setting of another, " +
		"or mixes Windows host processes with containers.",
	Example:   "os: {name: windows}\nsecurityContext:\n  runAsUser: 1000",
	CheckPods: onPods(checkOS),
}

// Mirrors validateOS.
func checkOS(at fieldRef, pod *corev1.PodSpec) {
	checkHostProcesses(at, pod)
	if pod.OS == nil || !oneOf(at.child("os.name"), pod.OS.Name, "linux", "windows") {
		return
	}
	if pod.OS.Name == corev1.Windows {
		checkWindowsPod(at, pod)
	} else {
		checkLinuxPod(at, pod)
	}
}

// Mirrors validateLinux.
func checkLinuxPod(at fieldRef, pod *corev1.PodSpec) {
	const when = "in a linux pod"
	if c := pod.SecurityContext; c != nil {
		forbid(at.child("securityContext"), when, option{"windowsOptions", c.WindowsOptions != nil})
	}
	for container := range workload.Containers(pod) {
		if c := container.SecurityContext; c != nil {
			at := at.container(container).child("securityContext")
			forbid(at, when, option{"windowsOptions", c.WindowsOptions != nil})
		}
	}
}

// Mirrors validateWindows.
func checkWindowsPod(at fieldRef, pod *corev1.PodSpec) {
	const when = "in a windows pod"
	forbid(at, when,
		option{"hostUsers", pod.HostUsers != nil},
		option{"hostPID", pod.HostPID},
		option{"hostIPC", pod.HostIPC},
		option{"shareProcessNamespace", pod.ShareProcessNamespace != nil})
	forbid(at.since(sincePodLevelResources), when, option{"resources", pod.Resources != nil})
	if c := pod.SecurityContext; c != nil {
		forbid(at.child("securityContext"), when,
			option{"appArmorProfile", c.AppArmorProfile != nil},
			option{"seLinuxOptions", c.SELinuxOptions != nil},
			option{"seccompProfile", c.SeccompProfile != nil},
			option{"fsGroup", c.FSGroup != nil},
			option{"fsGroupChangePolicy", c.FSGroupChangePolicy != nil},
			option{"sysctls", len(c.Sysctls) > 0},
			option{"runAsUser", c.RunAsUser != nil},
			option{"runAsGroup", c.RunAsGroup != nil},
			option{"supplementalGroups", len(c.SupplementalGroups) > 0},
			option{"supplementalGroupsPolicy", c.SupplementalGroupsPolicy != nil},
			option{"seLinuxChangePolicy", c.SELinuxChangePolicy != nil})
	}
	for container := range workload.Containers(pod) {
		if c := container.SecurityContext; c != nil {
			forbid(at.container(container).child("securityContext"), when,
				option{"appArmorProfile", c.AppArmorProfile != nil},
				option{"seLinuxOptions", c.SELinuxOptions != nil},
				option{"seccompProfile", c.SeccompProfile != nil},
				option{"capabilities", c.Capabilities != nil},
				option{"readOnlyRootFilesystem", c.ReadOnlyRootFilesystem != nil},
				option{"privileged", c.Privileged != nil},
				option{"allowPrivilegeEscalation", c.AllowPrivilegeEscalation != nil},
				option{"procMount", c.ProcMount != nil},
				option{"runAsUser", c.RunAsUser != nil},
				option{"runAsGroup", c.RunAsGroup != nil})
		}
	}
}

// Mirrors validateWindowsHostProcessPod.
func checkHostProcesses(at fieldRef, pod *corev1.PodSpec) {
	var ofPod *bool
	if c := pod.SecurityContext; c != nil && c.WindowsOptions != nil {
		ofPod = c.WindowsOptions.HostProcess
	}
	some, all := ptr.Deref(ofPod, false), ptr.Deref(ofPod, true)
	for container := range workload.Containers(pod) {
		isHost := ptr.Deref(ofPod, false)
		if c := container.SecurityContext; c != nil && c.WindowsOptions != nil {
			isHost = ptr.Deref(c.WindowsOptions.HostProcess, isHost)
		}
		some, all = some || isHost, all && isHost
	}
	if some && !all {
		at.child("containers").report("hostProcess must be the same for the pod and all its containers")
	} else if some && !pod.HostNetwork {
		at.child("hostNetwork").refuse("must be true in a pod of host processes")
	}
}

// Mirrors validateWindowsSecurityContextOptions.
func checkWindowsOptions(at fieldRef, options *corev1.WindowsSecurityContextOptions) {
	if options == nil {
		return
	}
	at.child("gmsaCredentialSpecName").namedIfSet(dnsName, options.GMSACredentialSpecName)
	if spec := options.GMSACredentialSpec; spec != nil && (*spec == "" || len(*spec) > 64<<10) {
		at.child("gmsaCredentialSpec").refuse("must hold from 1 byte to 64 KiB")
	}
	if name := options.RunAsUserName; name != nil && !isWindowsAccount(*name) {
		at.child("runAsUserName").refuse("cannot be %.80q", *name).Helpf(`write USER or DOMAIN\USER`)
	}
}

func isWindowsAccount(account string) bool {
	domain, user, hasDomain := strings.Cut(account, `\`)
	if !hasDomain {
		user = account
	} else if domain == "" || domain[0] == '.' || len(domain) > 255 || strings.ContainsAny(domain, `/:*?"<>|`) {
		return false
	}
	isControl := func(r rune) bool { return r <= unicode.MaxASCII && unicode.IsControl(r) }
	return strings.Trim(user, ". ") != "" && len(user) <= 104 &&
		!strings.ContainsAny(user, `"/\:;|=,+*?<>@[]`) && !strings.ContainsFunc(account, isControl)
}
