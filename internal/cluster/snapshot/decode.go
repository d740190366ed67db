package snapshot

import (
	"bytes"
	"errors"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/fieldmask"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

func lazyMask[T any](paths string) func() *fieldmask.Mask {
	return sync.OnceValue(func() *fieldmask.Mask { return fieldmask.For[T](paths) })
}

// Nearly all of a cluster is pods and nodes, and a view reads little of each, so the rest is not decoded.
var (
	boundPodMask = lazyMask[corev1.Pod](cluster.PodFields + " metadata.resourceVersion")
	nodeMask     = lazyMask[corev1.Node](cluster.NodeFields + realNodeFields)
)

// fastDecoder decodes objects without looking for mistakes in them. It is safe for concurrent use.
type fastDecoder struct {
	// resources maps the JSON of a container's resources to what it decodes into: a cluster has few that differ.
	resources sync.Map
}

// decode returns nil when something is wrong with the object.
func (d *fastDecoder) decode(kind *kinds.Kind, data []byte) kinds.Object {
	switch kind {
	case kinds.For[corev1.Node]():
		node := &corev1.Node{}
		if nodeMask().Unmarshal(data, node, d.leaf) != nil {
			return nil
		}
		return node
	case kinds.For[corev1.Pod]():
		// The view keeps all of a pod that has no node, or that is marked whole, and more of one that has failed.
		pod := &corev1.Pod{}
		if !bytes.Contains(data, []byte(wholeAnnotation)) && boundPodMask().Unmarshal(data, pod, d.leaf) == nil &&
			pod.Spec.NodeName != "" && pod.Annotations[wholeAnnotation] == "" && !cluster.MayHaveFailed(pod) {
			return pod
		}
	}
	if object := kind.New(); manifest.Unmarshal(data, object) {
		return object
	}
	return nil
}

var errBadQuantity = errors.New("a quantity cannot be read")

// leaf sends quantities through package manifest, which refuses those that would take long to parse.
func (d *fastDecoder) leaf(in *jsontext.Decoder, target any) error {
	switch target := target.(type) {
	case *corev1.ResourceRequirements:
		return d.containerResources(in, target)
	case *corev1.ResourceList, **corev1.ResourceRequirements:
		data, err := in.ReadValue()
		if err == nil && !manifest.Unmarshal(data, target) {
			return errBadQuantity
		}
		return err
	}
	return json.UnmarshalDecode(in, target, yamldoc.BoundedQuantities)
}

func (d *fastDecoder) containerResources(in *jsontext.Decoder, target *corev1.ResourceRequirements) error {
	data, err := in.ReadValue()
	if err != nil {
		return err
	}
	if known, ok := d.resources.Load(string(data)); ok {
		*target = known.(corev1.ResourceRequirements)
		return nil
	}
	if !manifest.Unmarshal(data, target) {
		return errBadQuantity
	}
	d.resources.Store(string(data), *target)
	return nil
}
