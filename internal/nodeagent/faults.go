package nodeagent

import (
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/gpu"
)

// FaultsAnnotation keeps a node's fatal Xids. The driver tells of each only once, and a monitor that restarts must
// not take the GPU for healthy. A reboot voids the record, and so does removing it.
const FaultsAnnotation = "willrun.dev/gpu-xids"

type faultRecord struct {
	BootID string    `json:"bootID"`
	Xids   []gpu.Xid `json:"xids"`
}

// recordedFaults returns the fatal Xids since the node booted.
func recordedFaults(node *corev1.Node) []gpu.Xid {
	var record faultRecord
	if json.Unmarshal([]byte(node.Annotations[FaultsAnnotation]), &record) != nil || record.BootID != node.Status.NodeInfo.BootID {
		return nil
	}
	return record.Xids
}

// recordOf returns the annotation for a node's faults, which is empty when there are none.
func recordOf(node *corev1.Node, faults []gpu.Xid) (string, error) {
	if len(faults) == 0 {
		return "", nil
	}
	text, err := json.Marshal(faultRecord{node.Status.NodeInfo.BootID, faults})
	return string(text), err
}

func withFaults(faults []gpu.Xid, more ...gpu.Xid) []gpu.Xid {
	for _, xid := range more {
		if !slices.Contains(faults, xid) {
			faults = append(faults, xid)
		}
	}
	return faults
}
