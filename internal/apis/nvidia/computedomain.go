// Package nvidia has the names of NVIDIA's resources and node labels, and the fields of its DRA driver
// (resource.nvidia.com/v1beta1) that rules read.
package nvidia

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ChannelClass is the DeviceClass that a ComputeDomain's template asks for. A node has one such channel.
const ChannelClass = "compute-domain-default-channel.nvidia.com"

// GPUDriver is the DRA driver that publishes GPUs and their MIG partitions.
const GPUDriver = "gpu.nvidia.com"

// DriverOf returns the DRA driver of a DeviceClass of NVIDIA's, or "".
func DriverOf(class string) string {
	switch {
	case !strings.HasSuffix(class, ".nvidia.com"):
		return ""
	case strings.HasPrefix(class, "compute-domain"):
		return "compute-domain.nvidia.com"
	}
	return GPUDriver
}

// HealthTaints are the keys of the taints that the DRA driver puts on a GPU with a fault.
var HealthTaints = []string{"gpu.nvidia.com/xid", "gpu.nvidia.com/gpu-lost", "gpu.nvidia.com/unmonitored"}

// ComputeDomain joins nodes by NVLink. The driver makes the ResourceClaimTemplate that it names.
type ComputeDomain struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec struct {
		Channel struct {
			ResourceClaimTemplate struct {
				Name string `json:"name"`
			} `json:"resourceClaimTemplate"`
		} `json:"channel"`
	} `json:"spec"`
}
