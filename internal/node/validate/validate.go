//go:build linux

package validate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/willrun/willrun/internal/node/driver"
	"github.com/willrun/willrun/validator"
)

// Settings are the flags of the operator's validator, and a few of ours.
type Settings struct {
	NodeName, Namespace string
	OutputDir           string
	CleanupAll          bool
	// Wait retries a validation every Interval until Deadline. Timeout bounds one call to the driver.
	Wait                        bool
	Interval, Deadline, Timeout time.Duration

	// HostRoot and DriverDir are paths on the host. DriverMount is where this container sees DriverDir.
	HostRoot, DriverDir, DriverMount string
	// SMIDirs are further folders in which to look for nvidia-smi.
	SMIDirs                   []string
	SkipGPUInit, SkipDevLinks bool
	RDMA, HostMOFED           bool
	DefaultWorkload           string

	// Workload runs a GPU program, in a pod of Image when this container has no GPU.
	Workload                        bool
	Image, PullPolicy, RuntimeClass string
	PullSecrets                     []string

	MetricsPort int
}

// Validator validates one node.
type Validator struct {
	Settings
	Machine driver.Machine
	// Client is asked for only by the validations that need the API server.
	Client func() (kubernetes.Interface, error)
	// Exec runs a program, and returns all that it printed.
	Exec func(context.Context, Command) (string, error)
	Log  *slog.Logger
}

// Fault is a validation's finding that something on the node does not work, unlike an error in looking.
type Fault struct {
	Cause, Fix string
}

func (f *Fault) Error() string {
	if f.Fix == "" {
		return f.Cause
	}
	return f.Cause + " (" + f.Fix + ")"
}

func fault(fix, format string, args ...any) error { return &Fault{fmt.Sprintf(format, args...), fix} }

// Components beside the validator's own.
const (
	peermem validator.Component = "nvidia-peermem"
	mofed   validator.Component = "mofed"
)

func (v *Validator) validations() map[validator.Component]func(context.Context) error {
	return map[validator.Component]func(context.Context) error{
		validator.ComponentDriver:      v.driver,
		validator.ComponentNvidiaFS:    v.module(validator.ComponentNvidiaFS, "nvidia_fs"),
		validator.ComponentGDRCopy:     v.module(validator.ComponentGDRCopy, "gdrdrv"),
		peermem:                        v.module(peermem, "nvidia_peermem"),
		mofed:                          v.mofed,
		validator.ComponentToolkit:     v.toolkit,
		validator.ComponentCUDA:        v.cuda,
		validator.ComponentPlugin:      v.plugin,
		validator.ComponentCCManager:   v.ccManager,
		validator.ComponentVFIOPCI:     v.vfioPCI,
		validator.ComponentVGPUManager: v.vgpuManager,
		validator.ComponentVGPUDevices: v.vgpuDevices,
	}
}

// Components returns what Validate accepts.
func Components() []validator.Component {
	return slices.Sorted(maps.Keys((&Validator{}).validations()))
}

// Validate validates one of the Components. It leaves a Fault in the file COMPONENT-failed, for the monitor.
//
// Replaces validateComponent, github.com/NVIDIA/gpu-operator@v26.7.0 cmd/nvidia-validator/main.go.
func (v *Validator) Validate(ctx context.Context, component validator.Component) error {
	if err := os.MkdirAll(v.OutputDir, 0o755); err != nil {
		return err
	}
	if v.CleanupAll {
		if err := v.cleanUp(); err != nil {
			return err
		}
	}
	if err := v.remove(readyFile(component)); err != nil {
		return err
	}
	err := v.validations()[component](ctx)
	failed := string(component) + validator.FailedSuffix
	if _, isFault := errors.AsType[*Fault](err); isFault && ctx.Err() == nil {
		return errors.Join(err, v.write(failed, err.Error()+"\n"))
	}
	if err != nil {
		return err
	}
	v.Log.Info("validation passed", "component", component)
	return v.remove(failed)
}

// cleanUp removes the status files. Those that start with a dot belong to other pods.
func (v *Validator) cleanUp() error {
	entries, err := os.ReadDir(v.OutputDir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			err = errors.Join(err, v.remove(entry.Name()))
		}
	}
	return err
}

func readyFile(component validator.Component) string {
	return string(component) + validator.ReadySuffix
}

func (v *Validator) has(file string) bool { return exists(filepath.Join(v.OutputDir, file)) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (v *Validator) remove(file string) error { return os.RemoveAll(filepath.Join(v.OutputDir, file)) }

// write replaces a status file in one step, since other pods read it at any moment.
func (v *Validator) write(file, content string) error {
	return renameio.WriteFile(filepath.Join(v.OutputDir, file), []byte(content), 0o644, renameio.WithTempDir(v.OutputDir))
}

// pass writes a component's empty status file once attempt succeeds.
func (v *Validator) pass(
	ctx context.Context, component validator.Component, timeout time.Duration, attempt func() error,
) error {
	if err := v.retry(ctx, timeout, attempt); err != nil {
		return err
	}
	return v.write(readyFile(component), "")
}

// retry repeats attempt until it succeeds or the timeout ends. With Wait the timeout is Deadline, and it is never more.
func (v *Validator) retry(ctx context.Context, timeout time.Duration, attempt func() error) error {
	timeout = min(timeout, v.Deadline)
	if v.Wait {
		timeout = v.Deadline
	}
	giveUp := time.Now().Add(timeout)
	logged := ""
	for {
		err := attempt()
		if err == nil || timeout == 0 {
			return err
		}
		if time.Now().After(giveUp) {
			return fmt.Errorf("gave up after %s: %w", timeout, err)
		}
		if err.Error() != logged {
			logged = err.Error()
			v.Log.Info("waiting", "for", logged)
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%w while waiting: %w", ctx.Err(), err)
		case <-time.After(v.Interval):
		}
	}
}

func (v *Validator) node(ctx context.Context) (*corev1.Node, error) {
	client, err := v.Client()
	if err != nil {
		return nil, err
	}
	return client.CoreV1().Nodes().Get(ctx, v.NodeName, metav1.GetOptions{})
}

// label returns a label of the node, or the fallback.
func (v *Validator) label(ctx context.Context, key, fallback string) (value string, err error) {
	err = v.retry(ctx, 0, func() error {
		node, err := v.node(ctx)
		if err == nil {
			value = cmp.Or(node.Labels[key], fallback)
		}
		return err
	})
	return value, err
}
