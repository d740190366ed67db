package kinds

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/validator"
)

// GPUCluster is the GPU Operator's other way to be configured. Rules only ask whether there is one.
type GPUCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`
}

func gpuOperatorKinds() []*Kind {
	return []*Kind{
		kind[validator.ClusterPolicy]("nvidia.com", "v1", "ClusterPolicy",
			"clusterpolicies", Listed|ClusterScoped|MayBeNewer),
		kind[GPUCluster]("nvidia.com", "v1alpha1", "GPUCluster", "gpuclusters", Listed|ClusterScoped|Partial),
	}
}
