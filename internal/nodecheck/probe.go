package nodecheck

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/willrun/willrun/internal/gpu"
)

// Probe shows that CUDA works, with a small test on each device that is safe beside running jobs. It fails when
// programs cannot run here. A device that is full or too old for the kernels is skipped.
// The error is gpu.ErrNoLibrary when this process has no CUDA to probe.
func Probe(ctx context.Context, machine gpu.Machine, timeout time.Duration) (*Report, error) {
	devices, err := gpu.Within(ctx, timeout, machine.OpenCUDA)
	switch {
	case errors.Is(err, gpu.ErrNoLibrary):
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
		r, err := gpu.Within(ctx, timeout, func() (Result, error) { return probe(cuda) })
		if err != nil {
			r = probeError(err)
		}
		subject.record(r.of("cuda"))
	}
	return report, nil
}

func probe(cuda gpu.Device) (Result, error) {
	held, err := cuda.Open()
	if err != nil {
		return Result{}, err
	}
	defer held.Close()
	d := device{held, cuda.Info()}
	if r, err := d.testMemory(leastMemory); err != nil || r.Status == Failed {
		return r, err
	}
	return d.testPlain()
}

// probeError fails on whatever would stop any CUDA program, even where the hardware is not to blame.
func probeError(err error) Result {
	r := Explain("cuda", err)
	switch gpu.CUDACode(err) {
	case 0, gpu.CUDAOutOfMemory, gpu.CUDADeviceUnavailable,
		gpu.CUDANoBinaryForGPU, gpu.CUDAInvalidPTX, gpu.CUDAUnsupportedPTXVersion, gpu.CUDANoCompiler, gpu.CUDACompilerDisabled:
		if !errors.Is(err, gpu.ErrHung) {
			return r
		}
	}
	r.Status, r.Gap = Failed, false
	return r
}

func migWithoutInstances(ctx context.Context, machine gpu.Machine, timeout time.Duration) bool {
	state, err := gpu.Within(ctx, timeout, func() (*gpu.State, error) {
		session, err := machine.OpenNVML()
		if err != nil {
			return nil, err
		}
		defer session.Close()
		return session.Read()
	})
	return err == nil && withoutInstances(state)
}
