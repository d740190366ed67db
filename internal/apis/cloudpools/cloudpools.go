// Package cloudpools has what the clouds' own tools print of a cluster's node pools. Such output can hold
// credentials and scripts, so the types have only the fields that are read.
package cloudpools

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	corev1 "k8s.io/api/core/v1"
)

// The providers, as a view names them.
const (
	GKE = "GKE"
	AKS = "AKS"
	EKS = "EKS"
)

// Description is what some files say of one cluster. The zero value says nothing.
type Description struct {
	Provider string
	// Cluster is its name, where the files show it.
	Cluster string
	// Listed is set when a file is a list of all pools, and not only one of them.
	Listed bool
	// HasKarpenter is set when a file shows that Karpenter adds nodes too, and HasAutoscaler when one shows that a
	// cluster autoscaler was set up on EKS.
	HasKarpenter, HasAutoscaler bool

	// GKECluster is nil unless the whole cluster was described. Its pools are among GKE.
	GKECluster *GKECluster
	GKE        []GKENodePool
	AKS        []AKSNodePool
	EKS        []EKSNodegroup
	Eksctl     []EksctlGroup
}

// Number is a whole number that is not negative. Google's APIs print some as strings.
type Number int64

var errWrongType = errors.New("the value has the wrong type")

// UnmarshalJSON takes a number with or without quotes.
func (n *Number) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	number, err := strconv.ParseUint(strings.Trim(string(data), `"`), 10, 63)
	if err != nil {
		return errWrongType
	}
	*n = Number(number)
	return nil
}

// Count returns the number, or a bound that no pool reaches and that is safe to multiply.
func (n Number) Count() int64 { return min(int64(n), 1<<20) }

// Given says that a field is set, and keeps nothing of it.
type Given bool

// UnmarshalJSON takes any value.
func (g *Given) UnmarshalJSON(data []byte) error {
	*g = string(data) != "null"
	return nil
}

// Labels also takes numbers and booleans as values, as eksctl does.
type Labels map[string]string

// UnmarshalJSON reads a map of scalars.
func (l *Labels) UnmarshalJSON(data []byte) error {
	var values map[string]jsontext.Value
	if json.Unmarshal(data, &values) != nil {
		return errWrongType
	}
	*l = Labels{}
	for key, value := range values {
		var text string
		if kind := value.Kind(); kind == '{' || kind == '[' {
			return errWrongType
		} else if json.Unmarshal(value, &text) != nil {
			text = string(value)
		}
		(*l)[key] = text
	}
	return nil
}

// AutoscalerTagPrefix starts the tags that the cluster autoscaler reads on AWS.
const AutoscalerTagPrefix = "k8s.io/cluster-autoscaler/"

// AutoscalerTags are the tags with AutoscalerTagPrefix. The others are free text, and are dropped.
type AutoscalerTags map[string]string

// UnmarshalJSON reads a map of tags.
func (t *AutoscalerTags) UnmarshalJSON(data []byte) error {
	err := (*Labels)(t).UnmarshalJSON(data)
	maps.DeleteFunc(*t, func(key, _ string) bool { return !strings.HasPrefix(key, AutoscalerTagPrefix) })
	return err
}

// Discovered reports whether a group has the tag by which the autoscaler, as it is usually set up, finds it.
func (t AutoscalerTags) Discovered() bool {
	_, tagged := t[AutoscalerTagPrefix+"enabled"]
	return tagged
}

// Template returns the tags that describe a node's "label", "taint" or "resources", by the name that follows.
func (t AutoscalerTags) Template(part string) map[string]string {
	values := map[string]string{}
	for key, value := range t {
		if name, ok := strings.CutPrefix(key, AutoscalerTagPrefix+"node-template/"+part+"/"); ok {
			values[name] = value
		}
	}
	return values
}

// Taints are a pool's, with their effects in Kubernetes' spelling.
type Taints []corev1.Taint

// UnmarshalJSON takes a list of objects, AKS's list of "key=value:Effect", and eksctl's map of key to "value:Effect".
func (t *Taints) UnmarshalJSON(data []byte) error {
	var objects []Labels
	var texts []string
	var byKey Labels
	switch {
	case json.Unmarshal(data, &objects) == nil:
		for _, object := range objects {
			*t = append(*t, newTaint(object["key"], object["value"], object["effect"]))
		}
	case json.Unmarshal(data, &texts) == nil:
		for _, text := range texts {
			pair, effect, _ := strings.Cut(text, ":")
			key, value, _ := strings.Cut(pair, "=")
			*t = append(*t, newTaint(key, value, effect))
		}
	case json.Unmarshal(data, &byKey) == nil:
		*t = TaintsOf(byKey)
	default:
		return errWrongType
	}
	return nil
}

// TaintsOf reads a map of key to "value:Effect" or "Effect", in the order of its keys.
func TaintsOf(byKey map[string]string) (taints Taints) {
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		value, effect, hasValue := strings.Cut(byKey[key], ":")
		if !hasValue {
			value, effect = "", value
		}
		taints = append(taints, newTaint(key, value, effect))
	}
	return taints
}

// newTaint takes an effect that keeps no pod away as PreferNoSchedule.
func newTaint(key, value, effect string) corev1.Taint {
	taint := corev1.Taint{Key: key, Value: value, Effect: corev1.TaintEffectPreferNoSchedule}
	switch effect {
	case "NO_SCHEDULE", string(corev1.TaintEffectNoSchedule):
		taint.Effect = corev1.TaintEffectNoSchedule
	case "NO_EXECUTE", string(corev1.TaintEffectNoExecute):
		taint.Effect = corev1.TaintEffectNoExecute
	}
	return taint
}

// PathValue returns what follows a name in the path of a cloud's resource, or "".
func PathValue(path, name string) string {
	_, rest, _ := strings.Cut(path, "/"+name+"/")
	value, _, _ := strings.Cut(rest, "/")
	return value
}
