package dra

import (
	"fmt"
	"iter"
	"slices"

	resourcev1 "k8s.io/api/resource/v1"

	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// DoubtErrors records what may keep the scheduler from placing a pod anywhere, once it tries one of these nodes:
// an error of the allocator on one node ends the attempt on all.
func (d *Demand) DoubtErrors(nodes iter.Seq[*cluster.Node]) {
	for _, r := range d.requests {
		for _, a := range r.alternatives {
			if !a.wantsAll() && !slices.Contains(a.results, failure) {
				continue
			}
			for node := range nodes {
				if reason := d.errorOn(r, a, node); reason != "" {
					d.doubt(r.claim, diag.Starts, "%s, and the scheduler gives up on a pod whenever it meets that", reason)
					return
				}
			}
		}
	}
}

func (d *Demand) errorOn(r *request, a *alternative, node *cluster.Node) string {
	if r.claim.Resource != "" && node.Allocatable.Of(r.claim.Resource) > 0 {
		return ""
	}
	matching := 0
	for _, i := range d.siteOf(node).devices {
		device := d.catalog.devices[i]
		switch {
		case a.results[i] == failure:
			return fmt.Sprintf("a selector of %s fails on device %s of node %s", r.claim, device.Name, node.Name())
		case a.wantsAll() && device.pool.incomplete:
			return fmt.Sprintf("%s asks for all devices while a pool of node %s is being updated", r.claim, node.Name())
		case a.results[i] != mismatch:
			matching++
		}
	}
	if a.wantsAll() && len(r.alternatives) == 1 && matching > resourcev1.AllocationResultsMaxSize {
		return fmt.Sprintf("%s asks for all %d devices of node %s, which is too many", r.claim, matching, node.Name())
	}
	return ""
}

// MayGainDevices says why a node may soon publish devices that it does not show, or returns "".
func (d *Demand) MayGainDevices(node *cluster.Node) string {
	pools := d.siteOf(node).pools
	if slices.ContainsFunc(pools, func(p *pool) bool { return p.incomplete }) {
		return "a driver has not published all devices of node " + node.Name() + " yet"
	}
	if node.Label(nvidia.PresentLabel) != "true" && node.Label(nvidia.ProductLabel) == "" {
		return ""
	}
	for _, r := range d.requests {
		for _, a := range r.alternatives {
			driver := nvidia.DriverOf(a.DeviceClassName)
			// A node's GPUs are offered by a device plugin or by the driver, not by both.
			if driver == "" || driver == nvidia.GPUDriver && node.Allocatable.Any(cluster.IsGPU) {
				continue
			}
			if !slices.ContainsFunc(pools, func(p *pool) bool { return p.driver == driver }) {
				return "node " + node.Name() + " has GPUs and no ResourceSlice of " + driver + ", which may be starting"
			}
		}
	}
	return ""
}

// HasDevices reports whether a driver publishes any device as the node's own.
func (d *Demand) HasDevices(node *cluster.Node) bool { return d.catalog.onNode[node.Name()] != nil }
