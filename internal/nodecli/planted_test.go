//go:build linux && cgo

package nodecli_test

import (
	"slices"
	"testing"
	"time"

	"github.com/willrun/willrun/internal/gpu"
	"github.com/willrun/willrun/internal/nodecheck"
)

// saboteur is a device, real or fake, whose memory is changed behind the back of one kernel.
type saboteur struct {
	gpu.Device
	gpu.Context
	kernel gpu.Kernel
}

func (s *saboteur) Open() (held gpu.Context, err error) {
	s.Context, err = s.Device.Open()
	return s, err
}

// Run flips a bit in the last cell that Verify is to read, or in the first number that arithmetic is given.
func (s *saboteur) Run(kernel gpu.Kernel, blocks, threads int, args ...uint64) error {
	if kernel == s.kernel {
		at, word := gpu.Pointer(args[0]), make([]byte, 4)
		if kernel == gpu.Verify {
			at += gpu.Pointer(16 * (args[1] - 1))
		}
		if err := s.Download(word, at); err != nil {
			return err
		}
		word[1] ^= 0x40
		if err := s.Upload(at, word); err != nil {
			return err
		}
	}
	return s.Context.Run(kernel, blocks, threads, args...)
}

// checkPlantedFaults plants each fault on the first device of a machine, and expects the right test to find it.
func checkPlantedFaults(t *testing.T, machine gpu.Machine) {
	for kernel, test := range map[gpu.Kernel]string{gpu.Verify: "memory", gpu.Iterate: "arithmetic", gpu.Multiply: "tensor-cores"} {
		t.Run(test, func(t *testing.T) {
			devices, err := machine.OpenCUDA()
			must(t, err)
			if kernel == gpu.Multiply && devices[0].Info().Generation < 8 {
				t.Skip("the GPU has no bf16 tensor cores")
			}
			sabotaged := machine
			sabotaged.OpenCUDA = func() ([]gpu.Device, error) { return []gpu.Device{&saboteur{Device: devices[0], kernel: kernel}}, nil }
			report := nodecheck.Check(t.Context(), sabotaged, nodecheck.Options{
				Force: true, Timeout: time.Minute,
				LookupEnv: func(name string) (string, bool) { return "", name == "CUDA_VISIBLE_DEVICES" },
			})
			var failed []string
			for _, result := range report.All() {
				if result.Status == nodecheck.Failed && result.Test != "host-copy" {
					failed = append(failed, result.Test)
				}
			}
			if !slices.Equal(failed, []string{test}) {
				t.Errorf("%v failed, want %s: %s", failed, test, report.Summary())
			}
		})
	}
}

func TestPlantedFaultsOnAFakeGPU(t *testing.T) {
	m := newMachine(t, 1)
	checkPlantedFaults(t, m.hardware(gpu.Host{Root: m.root}, m.env))
}
