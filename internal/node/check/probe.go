package check

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/willrun/willrun/internal/node/driver"
)

// Probe shows that CUDA works, with a small test on each device that is safe beside running jobs. It fails when
// programs cannot run here. A device that is full or too old for the kernels is skipped.
// The error is driver.ErrNoLibrary when this process has no CUDA to probe.
func Probe(ctx context.Context, machine driver.Machine, timeout time.Duration) (*Report, error) {
	devices, err := driver.WithTimeout(ctx, timeout, machine.OpenCUDA)
	switch {
	case errors.Is(err, driver.ErrNoLibrary):
		return nil, err
	case err == nil && len(devices) > 0:
	case migWithoutInstances(ctx, machine, timeout):
		return NewReport(noInstances().of("cuda")), nil
	case err == nil:
		return NewReport(result(Failed, "CUDA shows no device").of("cuda").help(kernelHelp)), nil
	default:
		return NewReport(probeError(err)), nil
	}

	report := NewReport()
	for i, cuda := range devices {
		subject := &Subject{Label: fmt.Sprintf("CUDA device %d (%s)", i, cuda.Info().Name)}
		report.GPUs = append(report.GPUs, subject)
		r, err := driver.WithTimeout(ctx, timeout, func() (Result, error) { return probe(cuda) })
		if err != nil {
			r = probeError(err)
		}
		subject.record(r.of("cuda"))
	}
	return report, nil
}

func probe(cuda driver.Device) (Result, error) {
	held, err := cuda.Open()
	if err != nil {
		return Result{}, err
	}
	defer held.Close()
	d := device{held, cuda.Info()}
	if r, err := d.testMemory(minMemory); err != nil || r.Status == Failed {
		return r, err
	}
	return d.testPlain()
}

// probeError fails on whatever would stop any CUDA program, even where the hardware is not to blame.
func probeError(err error) Result {
	r := Explain("cuda", err)
	switch driver.CUDACode(err) {
	case 0, driver.CUDAOutOfMemory, driver.CUDADeviceUnavailable,
		driver.CUDANoBinaryForGPU, driver.CUDAInvalidPTX, driver.CUDAUnsupportedPTXVersion,
		driver.CUDANoCompiler, driver.CUDACompilerDisabled:
		if !errors.Is(err, driver.ErrHung) {
			return r
		}
	}
	r.Status, r.Untested = Failed, false
	return r
}

func migWithoutInstances(ctx context.Context, machine driver.Machine, timeout time.Duration) bool {
	state, err := driver.WithTimeout(ctx, timeout, func() (*driver.State, error) {
		session, err := machine.OpenNVML()
		if err != nil {
			return nil, err
		}
		defer session.Close()
		return session.Read()
	})
	return err == nil && withoutInstances(state)
}
