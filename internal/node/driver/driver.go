// Package driver reaches a machine's NVIDIA GPUs: their state through NVML, their memory and cores through the CUDA
// driver, and their place on the bus through sysfs. It judges nothing. Both libraries are loaded at run time, and
// only on Linux with cgo; the types and interfaces build everywhere.
package driver

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Why a driver library cannot be used.
var (
	ErrNoLibrary       = errors.New("the library was not found")
	ErrDriverNotLoaded = errors.New("the NVIDIA kernel driver is not loaded")
	ErrVersionMismatch = errors.New("the NVIDIA kernel driver and its library have different versions")
)

// Faults that the driver reports of a GPU in place of a value.
var (
	ErrLost          = errors.New("the GPU has fallen off the bus")
	ErrResetRequired = errors.New("the GPU needs a reset")
	ErrNoPower       = errors.New("the GPU's power cables are not attached properly")
	ErrInterrupts    = errors.New("the kernel found a problem with the GPU's interrupts")
)

// ErrHung means that a call outlasted its time.
var ErrHung = errors.New("the driver did not answer")

// WithTimeout returns what call returns, or ErrHung after the limit. A call into the driver cannot be interrupted, so
// it is left behind: it must write to nothing that its caller reads.
func WithTimeout[T any](ctx context.Context, limit time.Duration, call func() (T, error)) (T, error) {
	type answer struct {
		value T
		err   error
	}
	var none T
	if err := ctx.Err(); err != nil {
		return none, err
	}
	done := make(chan answer, 1)
	go func() {
		value, err := call()
		done <- answer{value, err}
	}()
	select {
	case a := <-done:
		return a.value, a.err
	case <-time.After(limit):
		return none, fmt.Errorf("%w within %s", ErrHung, limit)
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// Machine gives access to one machine's GPUs.
type Machine struct {
	Host Host
	// OpenNVML starts an NVML session.
	OpenNVML func() (NVML, error)
	// OpenCUDA starts the CUDA driver, and returns the devices that this process may use.
	OpenCUDA func() ([]Device, error)
}
