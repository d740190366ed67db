//go:build linux && cgo

package node_test

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/NVIDIA/go-nvml/pkg/nvml"

	"github.com/willrun/willrun/internal/node"
	"github.com/willrun/willrun/internal/node/driver"
	"github.com/willrun/willrun/internal/node/validate"
)

// machine is a fake node: go-nvml's mock, fake CUDA devices, and a folder for its files.
type machine struct {
	t     *testing.T
	root  string
	env   map[string]string
	cards []*card
	// lock guards the cards, which a test may change while the command runs.
	lock sync.Mutex

	initAnswer           nvml.Return
	oldDriver, nvmlHangs bool
	excluded             int
	noCUDA               bool
	cudaInitCode         int

	events             chan nvml.EventData
	ended              <-chan struct{}
	sessions, contexts atomic.Int32
}

func newMachine(t *testing.T, gpus int) *machine {
	m := &machine{
		t:      t,
		root:   t.TempDir(),
		env:    map[string]string{},
		events: make(chan nvml.EventData, 16),
		ended:  t.Context().Done(),
	}
	for i := range gpus {
		c := &card{uuid: fmt.Sprintf("GPU-%04d", i)}
		c.device = m.mockDevice(i, c)
		m.cards = append(m.cards, c)
		m.addToBus(i, "0x2330", "nvidia")
	}
	m.write("termination-log", "")
	return m
}

func (m *machine) snapshot(c *card) card {
	m.lock.Lock()
	defer m.lock.Unlock()
	return *c
}

// change edits the first GPU.
func (m *machine) change(edit func(*card)) {
	m.lock.Lock()
	defer m.lock.Unlock()
	edit(m.cards[0])
}

// logXid has the driver log an error of the first GPU.
func (m *machine) logXid(code uint64) {
	m.events <- nvml.EventData{
		Device:    m.snapshot(m.cards[0]).device,
		EventType: nvml.EventTypeXidCriticalError,
		EventData: code,
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (m *machine) path(name string) string { return filepath.Join(m.root, name) }

func (m *machine) write(name, content string) {
	must(m.t, os.MkdirAll(filepath.Dir(m.path(name)), 0o755))
	must(m.t, os.WriteFile(m.path(name), []byte(content), 0o755))
}

func (m *machine) link(name, target string) {
	must(m.t, os.MkdirAll(filepath.Dir(m.path(name)), 0o755))
	must(m.t, os.RemoveAll(m.path(name)))
	must(m.t, os.Symlink(target, m.path(name)))
}

// read returns a file's content, or "absent".
func (m *machine) read(name string) string {
	content, err := os.ReadFile(m.path(name))
	if err != nil {
		return "absent"
	}
	return string(content)
}

// addToBus puts a GPU on the PCI bus, and returns its folder.
func (m *machine) addToBus(index int, model, driver string) string {
	dir := fmt.Sprintf("sys/bus/pci/devices/0000:%02x:00.0/", index)
	m.write(dir+"vendor", "0x10de\n")
	m.write(dir+"class", "0x030200\n")
	m.write(dir+"device", model+"\n")
	if driver != "" {
		m.link(dir+"driver", "../../drivers/"+driver)
	}
	if driver == "nvidia" {
		m.write(fmt.Sprint("dev/nvidia", index), "")
	}
	return dir
}

func (m *machine) hardware(host driver.Host, env map[string]string) driver.Machine {
	return driver.Machine{
		Host:     host,
		OpenNVML: func() (driver.NVML, error) { return driver.OpenNVML(m.mockNVML()) },
		OpenCUDA: func() ([]driver.Device, error) { return m.openCUDA(env) },
	}
}

// run runs a command line on the machine, and returns its exit status and all that it printed.
func (m *machine) run(ctx context.Context, line string) (int, string) {
	return m.runWith(ctx, m.env, strings.Fields(line))
}

func (m *machine) runWith(ctx context.Context, env map[string]string, args []string) (int, string) {
	if args[0] == "nvidia-validator" || args[1] != "monitor" {
		args = append(args, "--termination-log="+m.path("termination-log"))
	}
	var out strings.Builder
	status := node.Run(ctx, args, node.System{
		Out: &out, Err: &out, Root: m.root, Exec: m.exec,
		LookupEnv: func(name string) (string, bool) { value, set := env[name]; return value, set },
		Machine:   func(host driver.Host) driver.Machine { return m.hardware(host, env) },
	})
	return status, out.String()
}

// exec runs the machine's scripts for real, without the chroot that would need root, and the program itself in place.
func (m *machine) exec(ctx context.Context, command validate.Command) (string, error) {
	if self, _ := os.Executable(); command.Path == self {
		env := maps.Clone(m.env)
		name, value, _ := strings.Cut(command.Env[0], "=")
		env[name] = value
		_, output := m.runWith(ctx, env, append([]string{self}, command.Args...))
		return output, nil
	}
	command.Path, command.Root = filepath.Join(command.Root, command.Path), ""
	return validate.Exec(ctx, command)
}

// expect runs a command line, and checks its status and what it printed.
func (m *machine) expect(line string, want int, mentions ...string) {
	m.t.Helper()
	status, output := m.run(m.t.Context(), line)
	if status != want {
		m.t.Errorf("%s: status %d, want %d:\n%s", line, status, want, output)
	}
	for _, mention := range mentions {
		if !strings.Contains(strings.Join(strings.Fields(output), " "), mention) {
			m.t.Errorf("%s does not say %q:\n%s", line, mention, output)
		}
	}
}
