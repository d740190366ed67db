//go:build linux

package validate

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/nvidia"
	"github.com/willrun/willrun/internal/node/check"
	"github.com/willrun/willrun/internal/node/driver"
	"github.com/willrun/willrun/validator"
)

// Probe runs a small GPU program in this process, and returns what came of it. The error is a Fault when programs
// cannot run, and driver.ErrNoLibrary when this container was given no GPU.
func (v *Validator) Probe(ctx context.Context) (string, error) {
	report, err := check.Probe(ctx, v.Machine, v.Timeout)
	switch {
	case err != nil:
		return "", err
	case report.Status() == check.Failed:
		return "", &Fault{Cause: report.Summary()}
	}
	return string(report.Status()) + ": " + report.Summary(), ctx.Err()
}

// cuda runs a GPU program here if this container has the GPUs, and otherwise in a pod that has them all. That pod
// asks for none, so a full node can run it.
// Replaces CUDA.validate, github.com/NVIDIA/gpu-operator@v26.7.0 cmd/nvidia-validator/main.go.
func (v *Validator) cuda(ctx context.Context) error {
	return v.pass(ctx, validator.ComponentCUDA, 0, func() error {
		if !v.Workload {
			return nil
		}
		outcome, err := v.Probe(ctx)
		if errors.Is(err, driver.ErrNoLibrary) {
			outcome, err = v.probeInPod(ctx, "nvidia-cuda-validator", "")
		}
		if err == nil {
			v.Log.Info("CUDA probe", "outcome", outcome)
		}
		return err
	})
}

// plugin waits for the device plugin to offer GPUs and, if asked, runs a program on one.
// Replaces Plugin.validate, github.com/NVIDIA/gpu-operator@v26.7.0 cmd/nvidia-validator/main.go.
func (v *Validator) plugin(ctx context.Context) error {
	var node *corev1.Node
	err := v.retry(ctx, 150*time.Second, func() (err error) {
		node, err = v.node(ctx)
		if err != nil || len(gpuResources(node.Status.Capacity)) > 0 {
			return err
		}
		if strings.HasSuffix(node.Labels[nvidia.ProductLabel], "-MIG-INVALID") ||
			node.Labels["nvidia.com/mig.config"] == "all-enabled" {
			return fault("choose a layout with the node label nvidia.com/mig.config; "+
				"the single strategy needs equal slices on all GPUs",
				"the node offers no GPU: MIG is on, with no instances that the device plugin can use")
		}
		return fault("read the log of the nvidia-device-plugin pod on this node",
			"the node offers no nvidia.com/gpu and no MIG slice")
	})
	if err != nil {
		return err
	}
	if allocatable := gpuResources(node.Status.Allocatable); v.Workload && len(allocatable) > 0 {
		// MIG slices sort last, and take less from others.
		outcome, err := v.probeInPod(ctx, "nvidia-device-plugin-validator", allocatable[len(allocatable)-1])
		if err != nil {
			return err
		}
		v.Log.Info("device plugin probe", "outcome", outcome)
	} else if v.Workload {
		v.Log.Warn("device plugin probe", "outcome", "untested: no GPU is allocatable")
	}
	return v.write(readyFile(validator.ComponentPlugin), "")
}

// gpuResources returns the sorted names of the GPUs and slices of which there are any.
func gpuResources(amounts corev1.ResourceList) []corev1.ResourceName {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(amounts)), func(name corev1.ResourceName) bool {
		amount := amounts[name]
		isGPU := strings.HasPrefix(string(name), nvidia.GPU) || strings.HasPrefix(string(name), nvidia.MIGPrefix)
		return amount.Sign() <= 0 || !isGPU
	})
}
