// Package kubernetes says what kube-apiserver would refuse:
// the object itself, an update of it, or the pods made from it.
//
// It restates the validation of k8s.io/kubernetes@v1.36.3, and test/differential compares it with the real server.
// "Mirrors" comments name functions of that version, in pkg/apis/core/validation unless they give another package.
//
// Objects arrive without the server's defaults, so an empty field stands for its default.
// What only some versions or feature gates refuse is a warning, unless the nodes show the version.
package kubernetes

import "github.com/willrun/willrun/internal/rules"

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

	immutableField, dependsOnApply, versionDependent, newerThanCluster, fieldNotServed,
}
