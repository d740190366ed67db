//go:build linux

package validate

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/willrun/willrun/validator"
)

// MetricsComponent is the operator's node status exporter.
const MetricsComponent = "metrics"

// Export keeps the gauges of the operator's node status exporter until the context ends.
//
// Replaces NodeMetrics.Run, github.com/NVIDIA/gpu-operator@v26.7.0 cmd/nvidia-validator/metrics.go.
func (v *Validator) Export(ctx context.Context, registry prometheus.Registerer) {
	gauge := func(name, help string) prometheus.Gauge {
		return promauto.With(registry).NewGauge(prometheus.GaugeOpts{Name: "gpu_operator_" + name,
			Help: help, ConstLabels: prometheus.Labels{"node": v.NodeName}})
	}
	gauge("node_metrics_ready_ts_seconds", "When this exporter started.").SetToCurrentTime()
	ready := map[validator.Component]prometheus.Gauge{}
	for _, c := range []validator.Component{
		validator.ComponentDriver, validator.ComponentToolkit, validator.ComponentCUDA, validator.ComponentPlugin,
	} {
		ready[c] = gauge("node_"+string(c)+"_ready", "1 while the status file of this validation exists.")
	}
	var (
		driverUp   = gauge("node_driver_validation", "1 when the driver last answered.")
		driverTime = gauge("node_driver_validation_last_success_ts_seconds", "When the driver last answered.")
		offered    = gauge("node_device_plugin_devices_total", "GPUs and slices that the device plugin offers, or -1.")
		pluginTime = gauge("node_device_plugin_validation_last_success_ts_seconds",
			"When the device plugin last offered any.")
		onBus = gauge("nvidia_pci_devices_total", "NVIDIA GPUs on the PCI bus, or -1.")
	)

	go wait.UntilWithContext(ctx, func(ctx context.Context) {
		_, err := v.findDriver(ctx)
		driverUp.Set(oneIf(err == nil))
		if err != nil {
			v.Log.Warn("the driver does not answer", "error", err)
		} else {
			driverTime.SetToCurrentTime()
		}
	}, time.Minute)
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		for component, gauge := range ready {
			gauge.Set(oneIf(v.has(readyFile(component))))
		}
		if devices, err := v.Machine.Host.PCIDevices(); err != nil {
			onBus.Set(-1)
		} else {
			onBus.Set(float64(len(devices)))
		}
		count := v.offeredGPUs(ctx)
		offered.Set(float64(count))
		if count > 0 {
			pluginTime.SetToCurrentTime()
		}
	}, 30*time.Second)
}

func (v *Validator) offeredGPUs(ctx context.Context) (count int64) {
	node, err := v.node(ctx)
	if err != nil {
		v.Log.Warn("the node cannot be read", "error", err)
		return -1
	}
	for _, name := range gpuResources(node.Status.Capacity) {
		amount := node.Status.Capacity[name]
		count += amount.Value()
	}
	return count
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
