//go:build linux

package validate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"github.com/willrun/willrun/internal/node/driver"
	"github.com/willrun/willrun/validator"
)

// Command is a program to run.
type Command struct {
	// Root, if set, is the folder to make the program's root. Path is then within it.
	Root, Path string
	Args, Env  []string
}

// Exec runs a command on this machine.
func Exec(ctx context.Context, command Command) (string, error) {
	cmd := exec.CommandContext(ctx, command.Path, command.Args...)
	cmd.Env = append(os.Environ(), command.Env...)
	if command.Root != "" {
		cmd.SysProcAttr = &syscall.SysProcAttr{Chroot: command.Root}
		cmd.Dir = "/"
	}
	output, err := cmd.CombinedOutput()
	return string(output), err
}

// run runs a command within the timeout. Its error holds the start of what the command printed.
func (v *Validator) run(ctx context.Context, command Command) error {
	ctx, kill := context.WithCancel(ctx)
	defer kill()
	output, err := driver.WithTimeout(ctx, v.Timeout, func() (string, error) { return v.Exec(ctx, command) })
	if err != nil {
		return fmt.Errorf("%s%s: %w: %.300s", command.Root, command.Path, err, strings.Join(strings.Fields(output), " "))
	}
	return nil
}

// runSMI runs nvidia-smi to see whether the driver answers. A faulty GPU is no failure here: the device plugin and
// the monitor wait for these validations, and the node's other GPUs may be sound.
func (v *Validator) runSMI(ctx context.Context, command Command) error {
	const noPower, badInterrupts, corruptInfoROM, lostGPU = 8, 10, 14, 15
	err := v.run(ctx, command)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		if slices.Contains([]int{noPower, badInterrupts, corruptInfoROM, lostGPU}, exit.ExitCode()) ||
			strings.Contains(err.Error(), "Unable to determine the device handle") {
			v.Log.Warn("the driver works, and reports a fault of a GPU: run willrun-node check", "report", err)
			return nil
		}
	}
	return err
}

// findSMI returns where nvidia-smi is within a root, and where this process finds it.
func (v *Validator) findSMI(root string) (inRoot, resolved string, err error) {
	dirs := slices.Concat(v.SMIDirs, []string{
		"/usr/bin",
		"/usr/sbin",
		"/bin",
		"/sbin",
		"/opt/bin",
		"/usr/local/bin",
		"/run/current-system/sw/bin",
	})
	inRoot, resolved, found := driver.Find(root, "nvidia-smi", dirs)
	if !found {
		return "", "", fmt.Errorf("no nvidia-smi in %s below %s", strings.Join(dirs, ", "), root)
	}
	return inRoot, resolved, nil
}

// runSMIWithin runs the nvidia-smi of another root, with that root's libraries.
func (v *Validator) runSMIWithin(ctx context.Context, root string, args ...string) error {
	path, _, err := v.findSMI(root)
	if err != nil {
		return err
	}
	return v.runSMI(ctx, Command{Root: root, Path: path, Args: args})
}

// toolkit checks that the container runtime injects the driver: if it does, this container has nvidia-smi.
// Replaces Toolkit.validate, github.com/NVIDIA/gpu-operator@v26.7.0 cmd/nvidia-validator/main.go.
func (v *Validator) toolkit(ctx context.Context) error {
	return v.pass(ctx, validator.ComponentToolkit, 0, func() error {
		// GKE and its like mount the driver here, and leave PATH to the image.
		path, _ := exec.LookPath("nvidia-smi")
		_, mounted, _ := driver.Find(v.Machine.Host.Root, "nvidia-smi",
			append([]string{"/usr/local/nvidia/bin"}, v.SMIDirs...))
		path = cmp.Or(path, mounted)
		if path == "" {
			return fault("see that the toolkit's pod is ready, "+
				"and that the pod's runtime class (operator.runtimeClass) is the NVIDIA handler; "+
				"with cdi.nriPluginEnabled, that the runtime has NRI and CDI turned on",
				"the container runtime put no nvidia-smi into this container, so it would give no pod a GPU")
		}
		if err := v.runSMI(ctx, Command{Path: path}); err != nil {
			return fault("if the driver was just upgraded, restart the toolkit's pod",
				"the runtime put the driver into this container, and it does not work: %v", err)
		}
		return nil
	})
}
