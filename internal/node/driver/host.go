package driver

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	securejoin "github.com/cyphar/filepath-securejoin"
)

// Host is a machine's files, as this process sees them.
type Host struct {
	// Root holds /sys, /proc and /dev. It is "/" outside tests.
	Root string
	// Mount is where a container sees the host's own root, or empty.
	Mount string
	// DriverDirs are the folders of the host, beside its root, that may hold a driver.
	DriverDirs []string
}

// Path returns where this process finds one of the kernel's files.
func (h Host) Path(parts ...string) string {
	return filepath.Join(append([]string{h.Root}, parts...)...)
}

// Text returns the trimmed content of one of the kernel's files, or "".
func (h Host) Text(parts ...string) string {
	content, _ := os.ReadFile(h.Path(parts...))
	return strings.TrimSpace(string(content))
}

// HasModule reports whether a kernel module is loaded and has finished starting.
func (h Host) HasModule(name string) bool { return h.Text("sys/module", name, "initstate") == "live" }

// VendorID is NVIDIA's, as sysfs writes it.
const VendorID = "0x10de"

// PCIDevice is an NVIDIA GPU on the PCI bus.
type PCIDevice struct {
	Address string
	// Model is the PCI device ID.
	Model string
	// Driver is the kernel driver that has it, or empty.
	Driver string
	// Virtual is set on an SR-IOV function of a GPU. A whole GPU can have TotalVFs of them, and has NumVFs.
	Virtual          bool
	NumVFs, TotalVFs int
}

// PassedThrough reports whether the GPU is set aside for a virtual machine.
func (d PCIDevice) PassedThrough() bool {
	return d.Driver == "vfio-pci" || d.Driver == "nvgrace_gpu_vfio_pci"
}

// PCIDevices returns NVIDIA's GPUs on the bus, whether or not a driver knows them.
func (h Host) PCIDevices() ([]PCIDevice, error) {
	const bus, vga, controller3D = "sys/bus/pci/devices", "0x030000", "0x030200"
	entries, err := os.ReadDir(h.Path(bus))
	if err != nil {
		return nil, err
	}
	var devices []PCIDevice
	for _, entry := range entries {
		dir := filepath.Join(bus, entry.Name())
		if h.Text(dir, "vendor") != VendorID {
			continue
		}
		if class := h.Text(dir, "class"); class != vga && class != controller3D {
			continue
		}
		device := PCIDevice{Address: entry.Name(), Model: h.Text(dir, "device")}
		if driver, err := os.Readlink(h.Path(dir, "driver")); err == nil {
			device.Driver = filepath.Base(driver)
		}
		_, err := os.Lstat(h.Path(dir, "physfn"))
		device.Virtual = err == nil
		device.NumVFs, _ = strconv.Atoi(h.Text(dir, "sriov_numvfs"))
		device.TotalVFs, _ = strconv.Atoi(h.Text(dir, "sriov_totalvfs"))
		devices = append(devices, device)
	}
	return devices, nil
}

// PermittedGPUs counts the GPU device files that this process may open. A container or a batch job is often
// kept from some.
func (h Host) PermittedGPUs() int {
	paths, _ := filepath.Glob(h.Path("dev/nvidia[0-9]*"))
	permitted := 0
	for _, path := range paths {
		file, err := os.Open(path)
		if err == nil {
			file.Close()
		}
		if !errors.Is(err, fs.ErrPermission) {
			permitted++
		}
	}
	return permitted
}

// NVMLLibrary is the name under which the dynamic linker knows NVML.
const NVMLLibrary = "libnvidia-ml.so.1"

// LibraryDirs returns the folders, within a driver's root, where its libraries may be.
func LibraryDirs() []string {
	return []string{
		"/", "/usr/lib64", "/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/lib64", "/lib/x86_64-linux-gnu",
		"/lib/aarch64-linux-gnu", "/usr/lib", "/usr/local/lib", "/usr/local/glibc/usr/lib", "/usr/lib/wsl/lib",
	}
}

// Find looks for a file in folders of a root. It returns the path within the root as listed, and the path by which
// this process opens the file: links are followed as if the root were "/".
func Find(root, name string, dirs []string) (inRoot, resolved string, found bool) {
	for _, dir := range dirs {
		inRoot = filepath.Join(dir, name)
		resolved, err := securejoin.SecureJoin(root, inRoot)
		if err != nil {
			continue
		}
		if info, err := os.Stat(resolved); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
			return inRoot, resolved, true
		}
	}
	return "", "", false
}

// NVMLPath returns the NVML library to load. On a mounted host it prefers the one of the loaded kernel driver's
// version, since a machine can hold several.
func (h Host) NVMLPath() string {
	if h.Mount == "" {
		return NVMLLibrary
	}
	roots := []string{h.Mount}
	for _, dir := range h.DriverDirs {
		roots = append(roots, filepath.Join(h.Mount, dir))
	}
	for _, name := range []string{"libnvidia-ml.so." + h.Text("sys/module/nvidia/version"), NVMLLibrary} {
		for _, root := range roots {
			if _, path, found := Find(root, name, LibraryDirs()); found {
				return path
			}
		}
	}
	return NVMLLibrary
}
