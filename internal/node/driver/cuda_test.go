//go:build linux && cgo

package driver_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/willrun/willrun/internal/node/driver"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// TestCallsCrossIntoC drives the binding against a library that has the driver's signatures.
func TestCallsCrossIntoC(t *testing.T) {
	library := filepath.Join(t.TempDir(), "libcuda.so")
	if _, err := driver.OpenCUDA(library); !errors.Is(err, driver.ErrNoLibrary) {
		t.Errorf("without a library: %v", err)
	}
	compile := exec.Command("sh", "-c", `$(go env CC) -shared -fPIC -o "$0" testdata/libcuda.c`, library)
	if output, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	devices, err := driver.OpenCUDA(library)
	must(t, err)
	want := driver.DeviceInfo{
		ID: "00112233-4455-6677-8899-aabbccddeeff", Name: "Stand-in", Generation: 9, Multiprocessors: 132,
	}
	if got := devices[0].Info(); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	context, err := devices[0].Open()
	must(t, err)
	defer context.Close()

	if free, total, err := context.Memory(); free != 79<<30 || total != 80<<30 {
		t.Errorf("%d of %d bytes are free: %v", free, total, err)
	}
	if _, err := context.Alloc(80 << 30); fmt.Sprint(err) != "cuMemAlloc_v2 failed with CUDA_ERROR_OUT_OF_MEMORY (2)" {
		t.Errorf("a huge allocation: %v", err)
	}
	memory, err := context.Alloc(64)
	must(t, err)
	defer context.Free(memory)
	host, err := context.AllocHost(32)
	must(t, err)
	defer context.FreeHost(host)

	for i, kernel := range []driver.Kernel{driver.Fill, driver.Verify, driver.Iterate, driver.Multiply} {
		must(t, context.Run(kernel, 528+i, 256, uint64(memory), 1<<40, ^uint64(0)))
		if direct, err := context.Connect(context); !direct {
			t.Fatal(err)
		}
		must(t, context.Send(context, memory+32, memory, 32))
		must(t, context.Upload(memory+40, []byte{1}))
		must(t, context.Download(host, memory+32))
		var got [4]uint64
		_, err := binary.Decode(host, binary.NativeEndian, &got)
		if want := [4]uint64{528 + uint64(i), 257, 1 << 40, ^uint64(0)}; got != want {
			t.Errorf("%s saw %v, want %v: %v", kernel, got, want, err)
		}
	}
}

func TestNVMLOfTheLoadedDriverIsPreferred(t *testing.T) {
	root := t.TempDir()
	write := func(name, content string) {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(root, name), []byte(content), 0o644))
	}
	write("host/usr/lib64/libnvidia-ml.so.550.1", "old")
	write("host/driver/usr/lib64/libnvidia-ml.so.580.2", "new")
	must(t, os.Symlink("/usr/lib64/libnvidia-ml.so.550.1", filepath.Join(root, "host/usr/lib64/libnvidia-ml.so.1")))
	host := driver.Host{Root: root, Mount: filepath.Join(root, "host"), DriverDirs: []string{"/driver"}}
	for version, want := range map[string]string{"580.2": "new", "999.9": "old"} {
		write("sys/module/nvidia/version", version+"\n")
		if got, err := os.ReadFile(host.NVMLPath()); string(got) != want {
			t.Errorf("driver %s: got the %s library: %v", version, got, err)
		}
	}
}
