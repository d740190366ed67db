//go:build linux

package validate

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"mvdan.cc/sh/v3/syntax"
	"sigs.k8s.io/yaml"

	"github.com/willrun/willrun/internal/node/driver"
	"github.com/willrun/willrun/validator"
)

// driverPodFile is written by the operator's driver pod once it is ready.
const driverPodFile = ".driver-ctr-ready"

// installation is where a working driver is.
type installation struct {
	onHost, wsl bool
	// managed is set when the operator's own pod installed it.
	managed bool
	// root and devRoot are where this container sees the driver and the folder that holds its dev.
	root, devRoot string
}

func (v *Validator) hostMount() string { return v.Machine.Host.Path(validator.HostMount) }

func (v *Validator) driver(ctx context.Context) error {
	var found installation
	err := v.retry(ctx, 0, func() (err error) {
		found, err = v.findDriver(ctx)
		return err
	})
	if err == nil && found.managed {
		err = v.driverExtras(ctx)
	}
	if err != nil {
		return err
	}
	if !v.SkipDevLinks && !found.wsl {
		if err := v.prepareDevices(ctx, found); err != nil {
			v.Log.Warn("the driver works, but its device links are incomplete: "+
				"with systemd cgroups, containers may lose their GPUs when systemd reloads",
				"error", err, "silence with", "DISABLE_DEV_CHAR_SYMLINK_CREATION=true")
		}
	}
	content, err := v.describe(found)
	if err != nil {
		return err
	}
	return v.write(readyFile(validator.ComponentDriver), content)
}

// findDriver tries the host's own driver, then the one in the install folder.
// Replaces Driver.runValidation, github.com/NVIDIA/gpu-operator@v26.7.0 cmd/nvidia-validator/main.go.
func (v *Validator) findDriver(ctx context.Context) (installation, error) {
	host := installation{onHost: true, root: v.hostMount(), devRoot: v.hostMount()}
	_, _, host.wsl = driver.Find(host.root, "nvidia-smi", []string{"/usr/lib/wsl/lib"})
	if host.wsl {
		return host, nil
	}
	var args []string
	if v.SkipGPUInit {
		args = []string{"--version"}
	}
	hostErr := v.runSMIWithin(ctx, host.root, args...)
	if hostErr == nil {
		return host, nil
	}

	managed, err := v.operatorManagesDriver(ctx)
	if err != nil {
		return installation{}, fmt.Errorf(
			"the host has no working driver (%w), and asking whether the operator installs one failed: %w", hostErr, err)
	}
	if managed && !v.has(driverPodFile) {
		return installation{}, fault("read the log of the nvidia-driver pod on this node",
			"the operator's driver pod is not ready, and the host has no working driver: %v", hostErr)
	}
	if err := v.runInstalledSMI(ctx, args); err != nil {
		return installation{}, fault(
			"install the driver; if it is elsewhere, set hostPaths.driverInstallDir, or NVIDIA_SMI_DIRS in validator.driver.env",
			"no working driver on the host (%v), nor in %s (%v)", hostErr, v.DriverDir, err)
	}
	found := installation{managed: managed, root: v.DriverMount, devRoot: host.devRoot}
	if info, err := os.Stat(filepath.Join(found.root, "dev")); err == nil && info.IsDir() {
		found.devRoot = found.root
	}
	return found, nil
}

// runInstalledSMI runs the install folder's nvidia-smi. That folder need not be a whole root, so NVML is preloaded.
func (v *Validator) runInstalledSMI(ctx context.Context, args []string) error {
	_, program, err := v.findSMI(v.DriverMount)
	if err != nil {
		return err
	}
	_, library, found := driver.Find(v.DriverMount, driver.NVMLLibrary, driver.LibraryDirs())
	if !found {
		return fmt.Errorf("no %s in %s", driver.NVMLLibrary, strings.Join(driver.LibraryDirs(), ", "))
	}
	return v.runSMI(ctx, Command{Path: program, Args: args, Env: []string{"LD_PRELOAD=" + library}})
}

// Replaces isDriverManagedByOperator, github.com/NVIDIA/gpu-operator@v26.7.0 cmd/nvidia-validator/main.go.
func (v *Validator) operatorManagesDriver(ctx context.Context) (bool, error) {
	client, err := v.Client()
	if err != nil {
		return false, err
	}
	sets, err := client.AppsV1().DaemonSets(v.Namespace).List(ctx, metav1.ListOptions{
		LabelSelector: "app.kubernetes.io/component=nvidia-driver",
	})
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(sets.Items, func(set appsv1.DaemonSet) bool {
		owner := metav1.GetControllerOf(&set)
		return owner != nil && strings.HasPrefix(owner.APIVersion, "nvidia.com/") &&
			(owner.Kind == "ClusterPolicy" || owner.Kind == "NVIDIADriver")
	}), nil
}

// driverExtras validates the further kernel modules that the driver's pod says it loads.
// Replaces validateAdditionalDriverComponents, github.com/NVIDIA/gpu-operator@v26.7.0 cmd/nvidia-validator/main.go.
func (v *Validator) driverExtras(ctx context.Context) error {
	content, err := os.ReadFile(filepath.Join(v.OutputDir, driverPodFile))
	if err != nil {
		return err
	}
	var enabled struct {
		GDS     bool `json:"GDS_ENABLED"`
		GDRCopy bool `json:"GDRCOPY_ENABLED"`
		RDMA    bool `json:"GPU_DIRECT_RDMA_ENABLED"`
	}
	if err := yaml.Unmarshal(content, &enabled); err != nil {
		return fmt.Errorf("reading %s: %w", driverPodFile, err)
	}
	extras := map[validator.Component]bool{
		validator.ComponentNvidiaFS: enabled.GDS, validator.ComponentGDRCopy: enabled.GDRCopy, peermem: enabled.RDMA,
	}
	for component, on := range extras {
		if on {
			if err := errors.Join(v.remove(readyFile(component)), v.validations()[component](ctx)); err != nil {
				return err
			}
		}
	}
	return nil
}

// onHost returns the host's path of the driver's or the host's root, and where the other operands mount it.
func (v *Validator) onHost(root string) (path, mount string) {
	if root == v.hostMount() {
		return v.HostRoot, validator.HostMount
	}
	return v.DriverDir, "/driver-root"
}

// describe returns the content of driver-ready, which other operands source as shell.
// Replaces Driver.createStatusFile, github.com/NVIDIA/gpu-operator@v26.7.0 cmd/nvidia-validator/main.go.
func (v *Validator) describe(found installation) (string, error) {
	root, rootMount := v.onHost(found.root)
	devRoot, devMount := v.onHost(found.devRoot)
	root, rootErr := syntax.Quote(root, syntax.LangPOSIX)
	devRoot, devErr := syntax.Quote(devRoot, syntax.LangPOSIX)
	const format = "IS_HOST_DRIVER=%t\nNVIDIA_DRIVER_ROOT=%s\nDRIVER_ROOT_CTR_PATH=%s\n" +
		"NVIDIA_DEV_ROOT=%s\nDEV_ROOT_CTR_PATH=%s\n"
	return fmt.Sprintf(format, found.onHost, root, rootMount, devRoot, devMount), errors.Join(rootErr, devErr)
}

// module returns the validation that a kernel module is loaded.
func (v *Validator) module(component validator.Component, name string) func(context.Context) error {
	return func(ctx context.Context) error {
		return v.pass(ctx, component, 0, func() error { return v.needModule(name) })
	}
}

func (v *Validator) needModule(name string) error {
	if !v.Machine.Host.HasModule(name) {
		return fault("read the log of the pod that builds it, and the kernel log", "the kernel module %s is not loaded", name)
	}
	return nil
}

// mofed waits for the network driver that GPUDirect RDMA needs, on nodes with a Mellanox card.
// Replaces MOFED.validate, github.com/NVIDIA/gpu-operator@v26.7.0 cmd/nvidia-validator/main.go.
func (v *Validator) mofed(ctx context.Context) error {
	if !v.RDMA {
		return nil
	}
	if present, err := v.label(ctx, "feature.node.kubernetes.io/pci-15b3.present", ""); err != nil || present != "true" {
		return err
	}
	return v.pass(ctx, mofed, 0, func() error {
		if v.HostMOFED {
			return v.needModule("mlx5_core")
		}
		if !exists(v.Machine.Host.Path("run/mellanox/drivers/.driver-ready")) {
			return fault("read the log of the Network Operator's driver pod, or set driver.rdma.useHostMofed",
				"the MOFED driver's pod is not ready")
		}
		return nil
	})
}
