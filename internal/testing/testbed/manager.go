package testbed

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// ManagerNamespace is where the plain manifest installs the manager.
const ManagerNamespace = "willrun-system"

// An Installation is the plain manifest, applied. With no kubelets, its replicas are local processes under its
// ServiceAccount, and a loopback port stands in for its Service.
type Installation struct {
	bed     *Bed
	program string
	// deploy is the folder of the plain manifests.
	deploy  string
	args    []string
	service net.Listener

	mu       sync.Mutex
	replicas []*Replica
}

// A Replica is one willrun-manager process.
type Replica struct {
	// Name is that of its log.
	Name string
	// Webhook, Metrics and Probes are addresses.
	Webhook, Metrics, Probes string
	process                  *process
}

// InstallManager builds willrun-manager and applies deploy/willrun.yaml. It starts no replica.
func (b *Bed) InstallManager(ctx context.Context) (*Installation, error) {
	const module = "github.com/willrun/willrun"
	in := &Installation{bed: b, program: filepath.Join(b.Dir, "willrun-manager")}
	if out, err := exec.CommandContext(ctx, "go", "build", "-ldflags=-s -w", "-o",
		in.program, module+"/cmd/willrun-manager").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building the manager: %w\n%s", err, out)
	}
	root, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", module).Output()
	if err != nil {
		return nil, err
	}
	in.deploy = filepath.Join(strings.TrimSpace(string(root)), "deploy")
	manifest, err := os.ReadFile(filepath.Join(in.deploy, "willrun.yaml"))
	if err != nil {
		return nil, err
	}
	if in.service, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
		return nil, err
	}
	go in.serve()

	// The API server reaches no Service here, the Deployment's pods would only take room, and a busy machine is
	// slow to answer.
	manifest = regexp.MustCompile(`service: \{name: willrun, .*path: (.*)\}`).ReplaceAll(manifest,
		[]byte("url: https://"+in.service.Addr().String()+"$1"))
	if err := b.Apply(ctx, strings.NewReplacer("replicas: 2", "replicas: 0", "timeoutSeconds: 3",
		"timeoutSeconds: 20").Replace(string(manifest))); err != nil {
		return nil, err
	}
	var deployment appsv1.Deployment
	key := client.ObjectKey{Namespace: ManagerNamespace, Name: "willrun-manager"}
	if err := b.Client.Get(ctx, key, &deployment); err != nil {
		return nil, err
	}
	pod := &deployment.Spec.Template.Spec
	account, err := b.ServiceAccount(ctx, ManagerNamespace, pod.ServiceAccountName)
	in.args = slices.Concat(pod.Containers[0].Args, []string{
		"--kubeconfig=" + account.Kubeconfig, "--webhook-host=127.0.0.1",
	})
	return in, err
}

// LaunchReplica starts a replica, and does not wait for it. Flags override those of the Deployment.
func (in *Installation) LaunchReplica(flags ...string) (*Replica, error) {
	ports, err := FreePorts(3)
	if err != nil {
		return nil, err
	}
	address := func(i int) string { return fmt.Sprintf("127.0.0.1:%d", ports[i]) }
	r := &Replica{
		Name:    fmt.Sprintf("willrun-manager-%d", ports[0]),
		Webhook: address(0),
		Metrics: address(1),
		Probes:  address(2),
	}
	addresses := []string{
		"--webhook-address=" + r.Webhook,
		"--metrics-address=" + r.Metrics,
		"--probe-address=" + r.Probes,
	}
	r.process, err = in.bed.launch(in.program, r.Name, slices.Concat(in.args, flags, addresses)...)
	if err != nil {
		return nil, err
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	in.replicas = append(in.replicas, r)
	return r, nil
}

// StartReplica is LaunchReplica, and returns once the replica is ready.
func (in *Installation) StartReplica(ctx context.Context, flags ...string) (*Replica, error) {
	r, err := in.LaunchReplica(flags...)
	if err != nil {
		return nil, err
	}
	err = in.bed.Until(ctx, "the manager is ready", func() error {
		if !r.Running() {
			return nil // It will never be ready.
		}
		_, err := Fetch("http://" + r.Probes + "/readyz")
		return err
	})
	if err != nil || !r.Running() {
		r.Kill()
		return nil, fmt.Errorf("the manager did not become ready:\n%s", in.bed.Log(r.Name))
	}
	return r, nil
}

// RunUninstallJob applies the chart's pre-delete hook, and runs its container under its ServiceAccount.
func (in *Installation) RunUninstallJob(ctx context.Context) error {
	manifest, err := os.ReadFile(filepath.Join(in.deploy, "uninstall", "job.yaml"))
	if err != nil {
		return err
	}
	// It is suspended, as its pod would only take room. A dry run shows that the pod would be accepted.
	suspended := strings.Replace(string(manifest), "\n  backoffLimit:", "\n  suspend: true\n  backoffLimit:", 1)
	if err := in.bed.Apply(ctx, suspended); err != nil {
		return err
	}
	var job batchv1.Job
	key := client.ObjectKey{Namespace: ManagerNamespace, Name: "willrun-uninstall"}
	if err := in.bed.Client.Get(ctx, key, &job); err != nil {
		return err
	}
	pod := &corev1.Pod{Spec: job.Spec.Template.Spec}
	pod.Namespace, pod.Name = key.Namespace, key.Name
	if err := in.bed.Client.Create(ctx, pod, client.DryRunAll); err != nil {
		return err
	}
	account, err := in.bed.ServiceAccount(ctx, ManagerNamespace, pod.Spec.ServiceAccountName)
	if err != nil {
		return err
	}
	args := slices.Concat(pod.Spec.Containers[0].Args, []string{"--kubeconfig=" + account.Kubeconfig})
	// A Job would try again too, while its new rights take effect.
	return in.bed.Until(ctx, "the uninstall Job has succeeded", func() error {
		if out, err := exec.CommandContext(ctx, in.program, args...).CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %s", err, out)
		}
		return nil
	})
}

// Replicas returns those that still run.
func (in *Installation) Replicas() []*Replica {
	in.mu.Lock()
	defer in.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(in.replicas), func(r *Replica) bool { return !r.Running() })
}

// Stop ends all replicas.
func (in *Installation) Stop() {
	in.service.Close()
	for _, r := range in.Replicas() {
		r.Kill()
	}
}

// serve passes each connection on to a replica.
func (in *Installation) serve() {
	for {
		from, err := in.service.Accept()
		if err != nil {
			return
		}
		go func() {
			defer from.Close()
			for _, r := range in.Replicas() {
				if to, err := net.Dial("tcp", r.Webhook); err == nil {
					go func() { _, _ = io.Copy(to, from); to.Close() }()
					_, _ = io.Copy(from, to)
					return
				}
			}
		}()
	}
}

// Running reports whether the process has not ended.
func (r *Replica) Running() bool {
	select {
	case <-r.process.ended:
		return false
	default:
		return true
	}
}

// Kill ends the replica with SIGKILL.
func (r *Replica) Kill() { r.process.stop() }

// Terminate asks the replica to stop, as a kubelet does, and waits until it has.
func (r *Replica) Terminate() {
	_ = r.process.system.Signal(syscall.SIGTERM) // It fails only if the process has ended.
	<-r.process.ended
}

// Fetch returns the body at a URL, or an error unless the status is 200.
func Fetch(url string) (string, error) {
	response, err := http.Get(url)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", response.Status, body)
	}
	return string(body), err
}
