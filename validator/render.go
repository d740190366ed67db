package validator

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Render returns the validator's objects in the order in which to apply them: its RBAC and its DaemonSet, then
// the same for the sandbox validator if sandbox workloads are on.
func Render(spec *Spec, options Options) ([]runtime.Object, error) {
	bases := []*appsv1.DaemonSet{Base()}
	if spec.SandboxWorkloads.On() {
		bases = append(bases, SandboxBase())
	}
	var objects []runtime.Object
	for _, base := range bases {
		set, err := Transform(base, spec, options)
		if err != nil {
			return nil, err
		}
		objects = append(objects, rbacObjects(set.Name, set.Namespace)...)
		objects = append(objects, set)
	}
	return objects, nil
}

// rbacObjects returns a validator's ServiceAccount, its roles and their bindings.
func rbacObjects(name, namespace string) []runtime.Object {
	rule := func(group string, resources []string, verbs ...string) rbacv1.PolicyRule {
		return rbacv1.PolicyRule{APIGroups: []string{group}, Resources: resources, Verbs: verbs}
	}
	privileged := rule("security.openshift.io", []string{"securitycontextconstraints"}, "use")
	privileged.ResourceNames = []string{"privileged"}
	inNamespace := []rbacv1.PolicyRule{privileged}
	inCluster := []rbacv1.PolicyRule{rule("", []string{"nodes"}, "get")}
	if name == Name {
		inNamespace = append(inNamespace,
			rule("", []string{"pods"}, "get", "list", "watch", "create", "update", "patch", "delete"),
			rule("apps", []string{"daemonsets"}, "get", "list", "watch"))
		inCluster = []rbacv1.PolicyRule{
			rule("", []string{"nodes"}, "get", "list", "watch"),
			// A test pod takes over the DaemonSet's owner, and a reference that blocks its deletion needs this.
			rule("nvidia.com", []string{"clusterpolicies/finalizers", "nvidiadrivers/finalizers"}, "update"),
		}
	}

	kind := func(kind string) metav1.TypeMeta {
		return metav1.TypeMeta{APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: kind}
	}
	role := func(kind string) rbacv1.RoleRef {
		return rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: kind, Name: name}
	}
	subjects := func() []rbacv1.Subject {
		return []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Name: name, Namespace: namespace}}
	}
	local, global := metav1.ObjectMeta{Name: name, Namespace: namespace}, metav1.ObjectMeta{Name: name}
	return []runtime.Object{
		&corev1.ServiceAccount{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "ServiceAccount"}, ObjectMeta: local},
		&rbacv1.Role{TypeMeta: kind("Role"), ObjectMeta: local, Rules: inNamespace},
		&rbacv1.ClusterRole{TypeMeta: kind("ClusterRole"), ObjectMeta: global, Rules: inCluster},
		&rbacv1.RoleBinding{TypeMeta: kind("RoleBinding"), ObjectMeta: local, Subjects: subjects(), RoleRef: role("Role")},
		&rbacv1.ClusterRoleBinding{
			TypeMeta:   kind("ClusterRoleBinding"),
			ObjectMeta: global,
			Subjects:   subjects(),
			RoleRef:    role("ClusterRole"),
		},
	}
}
