package kinds

import admissionv1 "k8s.io/api/admissionregistration/v1"

func admissionKinds() []*Kind {
	const group, traits = admissionv1.GroupName, Builtin | Listed | ClusterScoped
	list := []*Kind{
		kind[admissionv1.MutatingWebhookConfiguration](group, "v1",
			"MutatingWebhookConfiguration", "mutatingwebhookconfigurations", traits),
		kind[admissionv1.ValidatingWebhookConfiguration](group, "v1",
			"ValidatingWebhookConfiguration", "validatingwebhookconfigurations", traits),
		kind[admissionv1.ValidatingAdmissionPolicy](group, "v1",
			"ValidatingAdmissionPolicy", "validatingadmissionpolicies", traits),
		kind[admissionv1.ValidatingAdmissionPolicyBinding](group, "v1",
			"ValidatingAdmissionPolicyBinding", "validatingadmissionpolicybindings", traits),
	}
	// These have the same fields in both versions.
	for _, version := range []string{"v1", "v1beta1"} {
		list = append(list,
			kind[admissionv1.MutatingAdmissionPolicy](group, version,
				"MutatingAdmissionPolicy", "mutatingadmissionpolicies", traits),
			kind[admissionv1.MutatingAdmissionPolicyBinding](group, version,
				"MutatingAdmissionPolicyBinding", "mutatingadmissionpolicybindings", traits))
	}
	return list
}
