// Package kubernetes says what kube-apiserver would refuse: the object itself, an update of it, or the pods made from it.
//
// It restates the validation of Kubernetes 1.36, and test/differential compares it with the real server.
// Objects arrive without the server's defaults, so an empty field stands for its default.
// What only some versions from 1.33 on refuse, or only some feature gates, is a warning.
package kubernetes

import (
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// Rules lists every rule of the package.
var Rules = []*rules.Rule{
	invalidName, invalidMetadata, invalidPodMetadata, nameTooLong, riskyStatefulSetName,

	invalidContainer, invalidRestartPolicy, invalidPort, invalidEnv, invalidProbe,
	invalidResources, requestAboveLimit, requestUnlikeLimit, fractionalDevice, invalidPodResources, invalidResourceClaim,
	invalidVolume, invalidMount, undeclaredVolume,
	invalidSecurityContext, invalidForOS, invalidDNS, invalidPodField,
	invalidToleration, invalidNodeSelection, invalidPodAffinity, invalidTopologySpread,

	invalidJob, invalidJobPolicy, invalidSchedule, invalidSelector, invalidController,
	invalidService, invalidConfigData, invalidVolumeClaim, invalidLimitRange, invalidResourceQuota, invalidPriorityClass,

	immutableField, dependsOnApply, versionDependent,
}

var versionDependent = &rules.Rule{
	Name: "refused-by-some-versions", Severity: diag.Warning,
	Doc: "Some Kubernetes versions or feature gates refuse this and others accept it. The finding says which. " +
		"Where the cluster's nodes show a version that refuses it, it is an error of its own rule.",
	Example: "tolerations:\n- {key: tier, operator: Gt, value: \"3\"}",
}
