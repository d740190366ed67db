package kueue

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/api/validate/content"
	api "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// The functions that this file mirrors are in sigs.k8s.io/kueue@v0.19.2 pkg/controller/jobframework.

const (
	sliceLevel  = api.PodSetSliceRequiredTopologyAnnotation
	sliceSize   = api.PodSetSliceSizeAnnotation
	sliceLayers = api.PodSetSliceRequiredTopologyConstraintsAnnotation
)

// topologyModes are the annotations of which a pod set can have one.
var topologyModes = []string{
	api.PodSetRequiredTopologyAnnotation, api.PodSetPreferredTopologyAnnotation, api.PodSetUnconstrainedTopologyAnnotation,
}

// SliceLayer is a size of slices, and the level of which each must share a domain.
type SliceLayer = api.PodsetSliceRequiredTopologyConstraint

// SliceLayers returns the slices that a template asks for, the largest first, and the annotation that does.
// What Kueue would refuse asks for none.
func SliceLayers(annotations map[string]string) (layers []SliceLayer, key string) {
	if text, ok := annotations[sliceLayers]; ok {
		layers, _ = parseLayers(text)
		return layers, sliceLayers
	}
	if level, ok := annotations[sliceLevel]; ok {
		if size, err := strconv.ParseInt(annotations[sliceSize], 10, 32); err == nil && size > 0 {
			layers = []SliceLayer{{Topology: level, Size: int32(size)}}
		}
	}
	return layers, sliceLevel
}

// parseLayers mirrors validateSliceRequiredTopologyConstraintsAnnotation.
func parseLayers(text string) (layers []SliceLayer, problem string) {
	if json.Unmarshal([]byte(text), &layers) != nil || len(layers) == 0 || len(layers) > 3 {
		return nil, `must be a JSON list of 1 to 3 layers, such as [{"topology": "example.com/rack", "size": 4}]`
	}
	for i, layer := range layers {
		switch {
		case len(content.IsLabelKey(layer.Topology)) > 0:
			return nil, fmt.Sprintf("has the topology %q, which must be the key of a node label", layer.Topology)
		case layer.Size < 1:
			return nil, fmt.Sprintf("has the size %d, which must be above 0", layer.Size)
		case slices.ContainsFunc(layers[:i], func(outer SliceLayer) bool { return outer.Topology == layer.Topology }):
			return nil, "has " + layer.Topology + " twice"
		case i > 0 && layers[i-1].Size%layer.Size != 0:
			return nil, fmt.Sprintf("has the size %d, which must divide the %d before it", layer.Size, layers[i-1].Size)
		}
	}
	return layers, ""
}

// topologyRequest is the annotations of one pod set.
type topologyRequest struct {
	pass *rules.Pass
	set  *workload.PodSet
}

func (r topologyRequest) value(key string) string { return r.set.Template.Annotations[key] }

func (r topologyRequest) has(key string) bool {
	_, ok := r.set.Template.Annotations[key]
	return ok
}

func (r topologyRequest) path(key string) string {
	return r.set.Locate(workload.AnnotationPath(key).String())
}

func (r topologyRequest) report(key, format string, args ...any) {
	r.pass.ReportAt(r.path(key), format, args...)
}

// Mirrors ValidateTASPodSetRequest.
func checkTopologyRequest(p *rules.Pass, set *workload.PodSet) {
	r := topologyRequest{p, set}
	modes := slices.DeleteFunc(slices.Clone(topologyModes), func(key string) bool { return !r.has(key) })
	if len(modes) > 1 {
		r.report(modes[1], "a pod set can have only one of %s", diag.List(modes))
	}
	for _, key := range []string{api.PodSetRequiredTopologyAnnotation, api.PodSetPreferredTopologyAnnotation, sliceLevel} {
		if r.has(key) && len(content.IsLabelKey(r.value(key))) > 0 {
			r.report(key, "%s is %q, and must be the key of a node label", key, r.value(key))
		}
	}
	if key := api.PodSetUnconstrainedTopologyAnnotation; r.has(key) {
		if _, err := strconv.ParseBool(r.value(key)); err != nil {
			r.report(key, `%s is %q, and must be "true" or "false"`, key, r.value(key))
		}
	}
	r.checkSlices()
	if r.has(api.PodSetGroupName) {
		r.checkGroup()
	}
}

func (r topologyRequest) checkSlices() {
	switch {
	case r.has(sliceLayers) && (r.has(sliceLevel) || r.has(sliceSize)):
		r.report(sliceLayers, "%s takes the place of %s and %s", sliceLayers, sliceLevel, sliceSize)
	case r.has(sliceLayers):
		if _, problem := parseLayers(r.value(sliceLayers)); problem != "" {
			r.report(sliceLayers, "%s %s", sliceLayers, problem)
		}
	case r.has(sliceSize) && !r.has(sliceLevel):
		r.report(sliceSize, "%s needs %s", sliceSize, sliceLevel)
	case r.has(sliceSize):
		positive(r.pass, r.path(sliceSize), sliceSize, r.value(sliceSize))
	case r.has(sliceLevel) && jobSpec(r.pass) != nil:
		r.report(sliceLevel, "%s needs %s", sliceLevel, sliceSize)
	}
	// Mirrors ValidateSliceSizeAnnotationUpperBound.
	layers, key := SliceLayers(r.set.Template.Annotations)
	counted := jobSpec(r.pass) != nil || r.pass.Kind.Kind == "JobSet"
	if counted && len(layers) > 0 && layers[0].Size > r.set.Count {
		if key == sliceLevel {
			key = sliceSize
		}
		r.report(key, "a slice of %d pods is larger than the %s's %s",
			layers[0].Size, r.pass.Kind.Kind, diag.Count(r.set.Count, r.set.Role()+"pod"))
	}
}

func (r topologyRequest) checkGroup() {
	const key = api.PodSetGroupName
	_, notANumber := strconv.ParseUint(r.value(key), 10, 64)
	switch {
	case !r.has(api.PodSetRequiredTopologyAnnotation) && !r.has(api.PodSetPreferredTopologyAnnotation):
		r.report(key, "%s needs a required or a preferred topology", key)
	case notANumber == nil:
		r.report(key, "%s must not be a number", key)
	case r.has(sliceLevel) || r.has(sliceLayers):
		r.report(key, "a pod set of a group cannot have slices")
	case r.pass.Kind.Kind == "JobSet" || r.pass.Kind.Kind == "MPIJob":
		r.checkGroupMembers()
	}
}

// Mirrors ValidatePodSetGroupingTopology.
func (r topologyRequest) checkGroupMembers() {
	const key = api.PodSetGroupName
	members := slices.DeleteFunc(slices.Clone(r.pass.Workload.Sets), func(set *workload.PodSet) bool {
		return set.Template.Annotations[key] != r.value(key)
	})
	differs := func(mode string) bool { return members[0].Template.Annotations[mode] != r.value(mode) }
	switch {
	case members[len(members)-1] != r.set:
	case len(members) != 2:
		r.report(key, "group %q has %s, and must have 2", r.value(key), diag.Count(len(members), "pod set"))
	case members[0].Count != 1 && members[1].Count != 1:
		r.report(key, "one pod set of group %q must be a single pod", r.value(key))
	case slices.ContainsFunc(topologyModes, differs):
		r.report(key, "both pod sets of group %q must ask for the same topology", r.value(key))
	}
}
