package kinds

import "github.com/willrun/willrun/internal/apis/armada"

// An Armada job is no Kubernetes object: it has no apiVersion, and no API server has a Resource for it.
func armadaKinds() []*Kind {
	return []*Kind{kind[armada.Job]("", "", "ArmadaJob", "", Workload)}
}
