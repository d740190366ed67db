//go:build linux

package validate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/willrun/willrun/internal/node/driver"
	"github.com/willrun/willrun/validator"
)

// charDevice is a device file that the driver has or may come to have.
type charDevice struct {
	name         string
	major, minor uint32
	// control devices exist once for the driver, and nothing else is sure to create them.
	control bool
}

// prepareDevices loads the driver's modules, creates its control devices, and links /dev/char/MAJOR:MINOR to every
// device that it may have. systemd finds a container's devices by those links, and revokes the ones without.
// What is there already stays.
// Replaces createDevCharSymlinks, github.com/NVIDIA/gpu-operator@v26.7.0 cmd/nvidia-validator/main.go.
func (v *Validator) prepareDevices(ctx context.Context, found installation) error {
	var problems []error
	for _, module := range []string{"nvidia", "nvidia_uvm"} {
		// Only a whole root has a modprobe.
		if !v.Machine.Host.HasModule(module) && found.root == found.devRoot {
			problems = append(problems, v.run(ctx, Command{Root: found.root, Path: "/sbin/modprobe", Args: []string{module}}))
		}
	}
	devices, err := charDevices(v.Machine.Host)
	problems = append(problems, err)

	devRoot, _ := v.onHost(found.devRoot)
	var linkErr, createErr error
	for _, device := range devices {
		link := v.Machine.Host.Path(validator.DevCharMount, fmt.Sprintf("%d:%d", device.major, device.minor))
		if err := os.Symlink(filepath.Join(devRoot, "dev", device.name), link); !errors.Is(err, fs.ErrExist) {
			linkErr = cmp.Or(linkErr, err)
		}
		if path := filepath.Join(found.devRoot, "dev", device.name); device.control && !exists(path) {
			createErr = cmp.Or(createErr, device.create(path))
		}
	}
	return errors.Join(append(problems, linkErr, createErr)...)
}

func (d charDevice) create(path string) error {
	if err := unix.Mknod(path, unix.S_IFCHR, int(unix.Mkdev(d.major, d.minor))); err != nil {
		return fmt.Errorf("creating %s: %w", path, err)
	}
	return os.Chmod(path, 0o666)
}

func charDevices(host driver.Host) ([]charDevice, error) {
	majors := numbersByName(host.Text("proc/devices"))
	// Older drivers register under the second name.
	major := cmp.Or(majors["nvidia"], majors["nvidia-frontend"])
	if major == 0 {
		return nil, errors.New("/proc/devices does not list the NVIDIA driver")
	}
	devices := []charDevice{{"nvidiactl", major, 255, true}, {"nvidia-modeset", major, 254, true}}
	if uvm := majors["nvidia-uvm"]; uvm != 0 {
		devices = append(devices, charDevice{"nvidia-uvm", uvm, 0, true}, charDevice{"nvidia-uvm-tools", uvm, 1, true})
	}
	gpus, err := host.PCIDevices()
	for minor := range gpus {
		devices = append(devices, charDevice{name: fmt.Sprint("nvidia", minor), major: major, minor: uint32(minor)})
	}
	// MIG's devices are listed as "config 1" or "gpu0/gi1/access 12", for more GPUs than any machine has.
	minors := numbersByName(host.Text("proc/driver/nvidia-caps/mig-minors"))
	for capability, minor := range minors {
		var index int
		_, notOfAGPU := fmt.Sscanf(capability, "gpu%d/", &index)
		if majors["nvidia-caps"] != 0 && (notOfAGPU != nil || index < len(gpus)) {
			devices = append(devices, charDevice{
				name:  fmt.Sprint("nvidia-caps/nvidia-cap", minor),
				major: majors["nvidia-caps"],
				minor: minor,
			})
		}
	}
	return devices, err
}

// numbersByName reads the lines of a table that have a name and a number, in either order.
func numbersByName(table string) map[string]uint32 {
	numbers := map[string]uint32{}
	for line := range strings.Lines(table) {
		var name string
		var number uint32
		if _, err := fmt.Sscan(line, &number, &name); err == nil {
			numbers[name] = number
		} else if _, err := fmt.Sscan(line, &name, &number); err == nil {
			numbers[name] = number
		}
	}
	return numbers
}
