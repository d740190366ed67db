//go:build linux

// Package validate does the validations of the NVIDIA GPU Operator on a node, and keeps their protocol: each
// removes its file from the status folder, runs, and writes the file on success, which lets the next operand start.
//
// A component passes when:
//
//   - driver: the host's nvidia-smi runs, or that of the operator's driver pod does and its modules are loaded.
//   - nvidia-fs, gdrcopy, nvidia-peermem: the kernel module is loaded.
//   - mofed: with RDMA and a Mellanox card, the MOFED pod is ready or the host has mlx5_core.
//   - toolkit: the runtime has put a working nvidia-smi into the container.
//   - cuda: a small memory and arithmetic test passes on one idle device. It runs in its own container if that has the
//     driver, and else in a pod that asks for no GPU.
//   - plugin: the Node offers a GPU or MIG slice within 150 seconds. With WITH_WORKLOAD, a pod then tests one.
//   - cc-manager: the confidential computing mode is set, on nodes that are capable of it.
//   - vfio-pci: on vm-passthrough nodes, every GPU is bound to vfio.
//   - vgpu-manager: on vm-vgpu nodes, the manager answers and its devices appear within 5 minutes.
//   - vgpu-devices: on vm-vgpu nodes, a mediated device exists.
//
// A sick GPU fails neither driver nor toolkit. A test that ran no kernel fails, unless a GPU was busy, full or older
// than Pascal, MIG has no instances, or the node has no room for the pod. A cause on the node also goes into the file
// COMPONENT-failed, which the monitor reports.
//
// driver-ready holds the KEY=value lines that other pods source, and the sandbox components also write workload-type.
// The component metrics serves the node status exporter's gpu_operator_ gauges.
package validate
