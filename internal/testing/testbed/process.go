package testbed

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// tether runs a program and kills it when file descriptor 3 is closed. The
// system closes our end of that pipe however we end, so no server outlives a
// test that panicked or was killed.
const tether = `(read -r _ <&3; kill -9 $$) 2>/dev/null & exec "$@" 3<&-`

type process struct {
	name   string
	args   []string
	system *os.Process
	tether *os.File
	ended  chan struct{}
}

// run starts a program of the control plane.
func (b *Bed) run(name string, args ...string) (*process, error) {
	return b.supervise(filepath.Join(b.programs, name), args)
}

// Run starts a further program, with an administrator's KUBECONFIG. It runs until Stop.
func (b *Bed) Run(path string, args ...string) error {
	_, err := b.supervise(path, args)
	return err
}

// supervise starts a program whose end Until reports as a failure.
func (b *Bed) supervise(path string, args []string) (*process, error) {
	p, err := b.launch(path, filepath.Base(path), args...)
	if err == nil {
		b.processes = append(b.processes, p)
	}
	return p, err
}

func (b *Bed) launch(path, name string, args ...string) (*process, error) {
	program, err := exec.LookPath(path)
	if err != nil {
		return nil, err
	}
	log, err := os.OpenFile(filepath.Join(b.Dir, name+".log"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()

	cmd := exec.Command("sh", append([]string{"-c", tether, "sh", program}, args...)...)
	cmd.Stdout, cmd.Stderr = log, log
	cmd.ExtraFiles = []*os.File{theirs}
	cmd.Env = append(os.Environ(), "KUBECONFIG="+b.Kubeconfig)
	if err := cmd.Start(); err != nil {
		ours.Close()
		return nil, err
	}
	p := &process{name: name, args: args, system: cmd.Process, tether: ours, ended: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // Until reports an early end, with the log.
		ours.Close()
		close(p.ended)
	}()
	return p, nil
}

func (p *process) stop() {
	p.tether.Close()
	<-p.ended
}

// waitTimeout is far above what anything takes, so that a busy machine fails no test.
const waitTimeout = 5 * time.Minute

// Until calls check until it returns nil. It gives up, with the last error,
// when the context ends, after five minutes, or when a program has died.
func (b *Bed) Until(ctx context.Context, what string, check func() error) error {
	ctx, cancel := context.WithTimeout(ctx, waitTimeout)
	defer cancel()
	for {
		err := check()
		if err == nil {
			return nil
		}
		for _, p := range b.processes {
			select {
			case <-p.ended:
				return fmt.Errorf("waiting until %s: %s has ended:\n%s", what, p.name, b.Log(p.name))
			default:
			}
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("gave up waiting until %s: %w", what, err)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// FreePorts returns n different loopback ports on which nothing listens.
func FreePorts(n int) ([]int, error) {
	ports := make([]int, n)
	for i := range ports {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		ports[i] = listener.Addr().(*net.TCPAddr).Port
	}
	return ports, nil
}
