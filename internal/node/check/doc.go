//go:build linux

// Package check judges a machine's GPUs: by what the driver reports, and by loading their memory, cores and
// links. A test fails only on proof. What could not be tested is skipped, with the reason.
//
// # What the driver reports
//
// These are read before the load and after each pass. Twins are GPUs of one model.
//
//   - driver, gpu-count, reachable and recovery fail for a driver that hangs or differs from NVML in version, and for
//     a GPU that is missing, lost or needs a reset.
//   - ecc fails for an uncorrectable error, and warns above 1,000 corrected ones a minute.
//   - memory-repair fails for a failed or pending repair and for 63 retired pages. It warns at 512 remapped rows or
//     16 retired pages after uncorrectable errors.
//   - clocks fails for the power brake, or a hardware slowdown in two readings. Other slowdowns warn.
//   - inforom, power-limit, pcie-width and pcie-replays only warn.
//   - nvlink fails when a link to an NVSwitch is down, or fewer are up than on a twin or than before. Bridged cards,
//     A800, H800, part of an A100 board and a machine's only GPU may have links down by design.
//   - fabric fails when a GPU has not joined, or the fabric is misconfigured or unhealthy.
//   - A network port fails when it was active and is down or slower, or went down 3 times in an hour. Only the
//     machine's fastest ports, from 100 Gb/s, can fail.
//
// Xid errors come from /dev/kmsg and NVML. xid.go lists those that fail. A fault that was logged before anything
// watched only warns, since the GPU may have been reset.
//
// # Under load
//
//   - arithmetic and tensor-cores compute exact sums on every multiprocessor. A wrong value fails.
//   - memory writes and reads two patterns in all free memory but 256 MiB, or in at most 1 GiB where the memory is
//     the host's. A wrong cell fails. Missing over a tenth of it is untested.
//   - memory-bandwidth warns under 55% of the peak that the GPU's clock and bus width give.
//   - host-copy and peer-copy fail for changed data. host-copy warns under 25% of the link's peak.
//   - speed warns under 85% of the twins' median, and fails under 60%.
//   - peer-speed warns under 75% and fails under 50% through NVSwitches. Other paths warn under 25%.
//
// The thresholds for speeds do not come from measurements. MIG slices and vGPUs are not compared.
//
// A GPU is not loaded while it has another compute process, others hold over 256 MiB of it, it is shared through MPS,
// or its use cannot be read. On Grace, the host's page cache may make an idle GPU look busy.
package check
