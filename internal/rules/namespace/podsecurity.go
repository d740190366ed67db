package namespace

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

var evaluator = sync.OnceValue(func() policy.Evaluator {
	evaluator, err := policy.NewEvaluator(policy.DefaultChecks(), nil)
	if err != nil {
		panic(err) // The library refuses only checks that are malformed, and these are its own.
	}
	return evaluator
})

// Mirrors Admission.EvaluatePod, k8s.io/pod-security-admission@v0.36.3 admission. The checks are the library's own.
var podSecurity = &rules.Rule{
	Name: "pod-security", Severity: diag.Error, RestsOn: diag.SecurityFields,
	Doc:     "The namespace enforces a Pod Security level that the pods break, so each is refused.",
	Example: "securityContext:\n  capabilities: {add: [IPC_LOCK]}  # in a namespace with enforce=baseline",
	CheckPods: onCreate(func(p *rules.PodPass) {
		namespace, _ := cluster.Get[corev1.Namespace](p.Cluster, "", p.Namespace)
		if namespace == nil || namespace.Labels[api.EnforceLevelLabel] == "" {
			return
		}
		// As in the API server, a label that does not parse gives the strictest level.
		open := api.LevelVersion{Level: api.LevelPrivileged, Version: api.LatestVersion()}
		levels, _ := api.PolicyToEvaluate(namespace.Labels, api.Policy{Enforce: open, Audit: open, Warn: open})
		spec := withVolumeDefaults(p.Set.Pod.Spec)
		for _, result := range evaluator().EvaluatePod(levels.Enforce, &p.Set.Pod.ObjectMeta, &spec) {
			if !result.Allowed {
				p.Report(violationPath(&spec, result), "namespace %s enforces Pod Security level %s, which forbids %s",
					p.Namespace, levels.Enforce.Level, result.ForbiddenReason).
					Helpf("%s", podSecurityHelp(result.ForbiddenDetail))
			}
		}
	}),
}

// podSecurityHelp makes advice of a detail that only names what is forbidden, as "hostIPC=true" does.
func podSecurityHelp(detail string) string {
	if strings.Contains(detail, " must ") {
		return detail
	}
	return "remove this, or use a namespace that allows it: " + detail
}

// withVolumeDefaults makes a volume with no source an emptyDir, as the API server does before admission.
func withVolumeDefaults(spec corev1.PodSpec) corev1.PodSpec {
	spec.Volumes = slices.Clone(spec.Volumes)
	for i := range spec.Volumes {
		if source := &spec.Volumes[i].VolumeSource; *source == (corev1.VolumeSource{}) {
			source.EmptyDir = &corev1.EmptyDirVolumeSource{}
		}
	}
	return spec
}

// securityFields maps a word of a result's ForbiddenReason to the field of the security context.
var securityFields = [][2]string{
	{"privileged", "privileged"}, {"allowPrivilegeEscalation", "allowPrivilegeEscalation"},
	{"capabilities", "capabilities"},
	{"runAsNonRoot", "runAsNonRoot"}, {"runAsUser", "runAsUser"}, {"seccompProfile", "seccompProfile"},
	{"seLinuxOptions", "seLinuxOptions"}, {"procMount", "procMount"}, {"AppArmor", "appArmorProfile"},
	{"sysctls", "sysctls"}, {"hostProcess", "windowsOptions"},
}

// violationPath finds the field that a result is about. The library gives no path, only text that quotes names.
func violationPath(spec *corev1.PodSpec, result policy.CheckResult) *field.Path {
	names := func(name string) bool { return strings.Contains(result.ForbiddenDetail, strconv.Quote(name)) }
	if result.ForbiddenReason == "host namespaces" {
		name, _, _ := strings.Cut(result.ForbiddenDetail, "=")
		return workload.SpecPath.Child(name)
	}
	if strings.Contains(result.ForbiddenReason, "volume") {
		i := slices.IndexFunc(spec.Volumes, func(v corev1.Volume) bool { return names(v.Name) })
		return workload.SpecPath.Child("volumes").Index(max(0, i))
	}
	at := workload.SpecPath
	for container := range workload.Containers(spec) {
		if names(container.Name) {
			at = container.Path()
			break
		}
	}
	if result.ForbiddenReason == "hostPort" {
		return at.Child("ports")
	}
	for _, entry := range securityFields {
		if strings.Contains(result.ForbiddenReason, entry[0]) {
			return at.Child("securityContext", entry[1])
		}
	}
	return at
}
