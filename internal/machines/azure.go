package machines

import (
	"cmp"
	"strings"

	"github.com/willrun/willrun/internal/lazyregexp"
)

// azureName has the family, the rest of the series before and after the vCPUs, the accelerator and the version.
var azureName = lazyregexp.New(
	`^Standard_([A-Z])([A-Z]*)[\d-]+([a-z]*)(?:_([A-Z]+\d\w*?)|_\d+|_cc)?(?:_v(\d+))?(?:_Promo)?$`)

func completeAzure(t *Type) {
	t.Name = "Standard_" + t.Name
	addAzureName(t.Attributes, t.Name)
	switch series := t.Attributes["series"]; {
	case t.Attributes["gpu-count"] == "" || strings.HasPrefix(series, "NP"): // NP has FPGAs.
		t.Attributes["gpu-count"] = "0"
		delete(t.Attributes, "gpu-name")
	case series == "NVas_v4" || strings.HasPrefix(t.Attributes["gpu-name"], "MI"):
		t.Attributes["gpu-manufacturer"] = "amd"
	default:
		t.Attributes["gpu-manufacturer"] = "nvidia"
	}
	t.offerGPUs()
}

// addAzureName takes a name apart as Karpenter's Azure provider v1.14 does:
// Standard_NC24ads_A100_v4 has the family N, the series NCads_v4 and the GPU A100.
func addAzureName(attributes map[string]string, name string) {
	attributes["name"] = name
	parts := azureName().FindStringSubmatch(name)
	if parts == nil {
		return
	}
	attributes["family"], attributes["version"] = parts[1], cmp.Or(parts[5], "1")
	attributes["series"] = strings.TrimSuffix(parts[1]+parts[2]+parts[3]+"_v"+parts[5], "_v")
	if parts[4] != "" {
		attributes["gpu-name"] = parts[4]
	}
}
