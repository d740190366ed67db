package monitor

import (
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/node/driver"
)

// FaultsAnnotation keeps a node's fatal Xids. The driver reports each only once, and a monitor that restarts must
// not take the GPU for healthy. A reboot clears the record, and so does removing the annotation.
const FaultsAnnotation = "willrun.dev/gpu-xids"

type faultRecord struct {
	BootID string       `json:"bootID"`
	Xids   []driver.Xid `json:"xids"`
}

// recordedFaults returns the fatal Xids since the node booted.
func recordedFaults(node *corev1.Node) []driver.Xid {
	var record faultRecord
	err := json.Unmarshal([]byte(node.Annotations[FaultsAnnotation]), &record)
	if err != nil || record.BootID != node.Status.NodeInfo.BootID {
		return nil
	}
	return record.Xids
}

// recordOf returns the annotation for a node's faults, which is empty when there are none.
func recordOf(node *corev1.Node, faults []driver.Xid) (string, error) {
	if len(faults) == 0 {
		return "", nil
	}
	text, err := json.Marshal(faultRecord{node.Status.NodeInfo.BootID, faults})
	return string(text), err
}

func withFaults(faults []driver.Xid, more ...driver.Xid) []driver.Xid {
	for _, xid := range more {
		if !slices.Contains(faults, xid) {
			faults = append(faults, xid)
		}
	}
	return faults
}
