// Package dynamo holds the rules for NVIDIA Dynamo's deployment requests and graph deployments.
// It follows the operator in deploy/operator of github.com/ai-dynamo/dynamo, releases 1.4 to 1.7.
package dynamo

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/rules"
)

// Rules lists the rules of this package.
var Rules = []*rules.Rule{
	noProfilerImage, noConfig, discoveryRestricted, configNotMap, backendOverwritten, modelOverwritten,
	emptyConfig, configShape, incompleteAlphaRequest, nextRequest,

	noModel, unknownChoice, unlistedGPU, noHardware, thoroughWithAuto, noRuntimeVersion, deprecatedGPU, requestFrozen,
	missingInput, loadGivenTwice, badTarget, noProfilerData, badGPUsPerNode, hardwareNotThere, nothingToDiscover,

	badComponents, badCount, multinodeType, componentImage, unknownFramework, badAmount, needsGrove, nameTooLong,
	noOrchestrator, noMountPoint,
}

var (
	specPath      = field.NewPath("spec")
	hardwarePath  = specPath.Child("hardware")
	profilingPath = specPath.Child("profilingConfig")
	configPath    = profilingPath.Child("config")
)

// backends are the engines that Dynamo runs.
var backends = []string{"vllm", "sglang", "trtllm"}
