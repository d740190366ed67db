// Package validator makes the NVIDIA GPU Operator's validator DaemonSets from a ClusterPolicy. It is pure: it
// needs no cluster and no GPU library.
//
// [Render] returns all objects, [Transform] applies a policy to a DaemonSet of your own, and [TransformComponent]
// applies it to one init container. Field names and behaviour follow GPU Operator v26.7.
//
// Each init container COMPONENT-validation gets the validator's image, pull policy and resources, runs as root, and
// gets the policy's env for that component last. cuda and plugin also get the VALIDATOR_ variables for their test pods,
// plugin gets MIG_STRATEGY, and the sandbox components get DEFAULT_GPU_WORKLOAD_CONFIG. The containers for nvidia-fs,
// gdrcopy, plugin and cc-manager are removed when that feature is off. As with the operator, validator.env and
// validator.args reach only the main container.
//
// # Differences from the operator
//
//   - Containers are matched by their exact names, not by a part of the name.
//   - A component's error stops the transformation. The operator logs it and goes on.
//   - An env value replaces a valueFrom. The operator leaves both, which the API server refuses.
//   - A misspelt pull policy reaches the test pods as IfNotPresent.
//   - The nvidia.com/gpu toleration is added to the policy's own tolerations if they lack it.
//   - The sandbox validator mounts hostPaths.driverInstallDir.
//   - nvidia-fs and gdrcopy each get a container when they are on.
//   - The role grants only update on the policy's finalizers.
package validator
