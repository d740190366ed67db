//go:build linux && cgo

package node_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/willrun/willrun/internal/node/driver"
)

// cudaFaults is how a fake device misbehaves under CUDA.
type cudaFaults struct {
	hidden, mps, noPeers bool
	openCode, runCode    int
	hangs                bool
	// A dead Verify kernel returns at once. A stuck bit is always 1, and aliased memory has two addresses for one cell.
	deadVerify, stuckBit, aliased bool
	corruptsHost, corruptsPeer    bool
	// badCore errs on multiprocessor 2 in that kernel. With idleCore, the last multiprocessor gets no block.
	badCore  driver.Kernel
	idleCore bool
	// onRun is called at each kernel.
	onRun func()
}

const (
	multiprocessors = 4
	fakeMemory      = 5 << 20
)

var le = binary.LittleEndian

// fakeDevice has real memory, and does on the CPU what the kernels are documented to do. It panics on an access
// out of bounds.
type fakeDevice struct {
	card
	m      *machine
	blocks map[driver.Pointer][]byte
	next   driver.Pointer
}

func cudaError(call string, code int) error {
	if code == 0 {
		return nil
	}
	return &driver.CUDAError{Call: call, Code: code, Name: "CUDA_ERROR"}
}

func (d *fakeDevice) Info() driver.DeviceInfo {
	_, id, _ := strings.Cut(d.uuid, "-")
	return driver.DeviceInfo{
		ID:              id,
		Name:            "Fake GPU",
		Generation:      d.generation(),
		Multiprocessors: multiprocessors,
		MPS:             d.cuda.mps,
	}
}

func (d *fakeDevice) Open() (driver.Context, error) {
	d.m.contexts.Add(1)
	d.blocks = map[driver.Pointer][]byte{}
	return d, cudaError("cuDevicePrimaryCtxRetain", d.cuda.openCode)
}

func (d *fakeDevice) Close() {
	if len(d.blocks) > 0 {
		d.m.t.Errorf("%d allocations were not freed", len(d.blocks))
	}
}

// Memory reports more than can be had, as a real driver may.
func (d *fakeDevice) Memory() (free, total uint64, err error) {
	return 257<<20 + fakeMemory, 264 << 20, nil
}

func (d *fakeDevice) Alloc(bytes uint64) (driver.Pointer, error) {
	if bytes > fakeMemory {
		return 0, cudaError("cuMemAlloc_v2", driver.CUDAOutOfMemory)
	}
	d.next += 1 << 32
	d.blocks[d.next] = make([]byte, bytes)
	return d.next, nil
}

func (d *fakeDevice) at(pointer driver.Pointer) []byte {
	return d.blocks[pointer>>32<<32][uint32(pointer):]
}

func (d *fakeDevice) Free(pointer driver.Pointer)         { delete(d.blocks, pointer) }
func (d *fakeDevice) AllocHost(bytes int) ([]byte, error) { return make([]byte, bytes), nil }
func (d *fakeDevice) FreeHost([]byte)                     {}

func (d *fakeDevice) Upload(to driver.Pointer, from []byte) error {
	copy(d.at(to)[:len(from)], from)
	return nil
}

func (d *fakeDevice) Download(to []byte, from driver.Pointer) error {
	copy(to, d.at(from)[:len(to)])
	if d.cuda.corruptsHost && len(to) > 4<<20 {
		to[99] ^= 1
	}
	return nil
}

func (d *fakeDevice) Connect(driver.Context) (bool, error) { return !d.cuda.noPeers, nil }

func (d *fakeDevice) Send(peer driver.Context, to, from driver.Pointer, bytes uint64) error {
	if d.cuda.corruptsPeer {
		bytes--
	}
	return peer.Upload(to, d.at(from)[:bytes-bytes%16])
}

func (d *fakeDevice) Run(kernel driver.Kernel, blocks, threads int, args ...uint64) error {
	if d.cuda.onRun != nil {
		d.cuda.onRun()
	}
	if d.cuda.hangs {
		<-d.m.ended
	}
	switch first := d.at(driver.Pointer(args[0])); {
	case d.cuda.runCode != 0:
		return cudaError("cuLaunchKernel", d.cuda.runCode)
	case kernel == driver.Fill:
		d.fill(first[:16*args[1]], args[2])
	case kernel == driver.Verify && !d.cuda.deadVerify:
		verify(first[:16*args[1]], args[2], d.at(driver.Pointer(args[3])))
	case kernel == driver.Iterate:
		d.spread(kernel, iterate(first, args[2]), 16, d.at(driver.Pointer(args[1])), blocks, threads)
	case kernel == driver.Multiply && d.older:
		return cudaError("cuModuleLoadData", driver.CUDAInvalidPTX)
	case kernel == driver.Multiply:
		d.spread(kernel, multiply(first, args[2]), 80, d.at(driver.Pointer(args[1])), blocks, threads)
	}
	return nil
}

func (d *fakeDevice) fill(memory []byte, seed uint64) {
	for i := range uint64(len(memory) / 16) {
		le.PutUint64(memory[16*i:], i^seed)
		le.PutUint64(memory[16*i+8:], ^(i ^ seed))
	}
	if d.cuda.stuckBit {
		memory[0x1230] |= 4
	}
	if d.cuda.aliased {
		copy(memory[0x1230:][:16], memory[0x11230:])
	}
}

func verify(memory []byte, seed uint64, result []byte) {
	for i := range uint64(len(memory) / 16) {
		if le.Uint64(memory[16*i:]) != i^seed || le.Uint64(memory[16*i+8:]) != ^(i^seed) {
			le.PutUint64(result, le.Uint64(result)+1)
			le.PutUint64(result[8:], min(le.Uint64(result[8:]), i))
		}
	}
}

// spread writes each thread's lane's answer and its multiprocessor.
func (d *fakeDevice) spread(kernel driver.Kernel, answers [32][]byte, stride int, out []byte, blocks, threads int) {
	for thread := range blocks * threads {
		core := thread / threads % (multiprocessors - int(oneIf(d.cuda.idleCore)))
		own := out[thread*stride:][:stride]
		le.PutUint32(own[copy(own, answers[thread%32]):], uint32(core))
		if kernel == d.cuda.badCore && core == 2 && thread%threads == 7 {
			own[0] ^= 1
		}
	}
}

func iterate(in []byte, rounds uint64) (answers [32][]byte) {
	for lane := range answers {
		word := func(i int) uint32 { return le.Uint32(in[32*lane+4*i:]) }
		float := func(i int) float64 { return float64(math.Float32frombits(word(i))) }
		first, second, m, k := float(0)*float(1), float(2)*float(3), word(4), word(5)
		x, n := float32(0), word(6)
		for range rounds {
			x = float32(float64(float32(float64(x)+first)) + second)
			n = n*m + k
		}
		answers[lane] = le.AppendUint32(le.AppendUint32(nil, math.Float32bits(x)), n)
	}
	return answers
}

// multiply follows the PTX manual's formulas for the element i of a lane's fragment in mma.m16n8k16.
func multiply(in []byte, rounds uint64) (answers [32][]byte) {
	var a, b [16][16]float32
	for lane := range 32 {
		element := func(i int) float32 { return math.Float32frombits(uint32(le.Uint16(in[32*lane+2*i:])) << 16) }
		group, inGroup := lane>>2, lane%4
		for i := range 8 {
			a[group+8*(i/2%2)][inGroup*2+i&1+8*(i/4)] = element(i)
		}
		for i := range 4 {
			b[inGroup*2+i&1+8*(i/2)][group] = element(8 + i)
		}
	}
	for lane := range answers {
		for i := range 16 {
			var product float32
			for k := range 16 {
				product += a[lane>>2+8*(i%4/2)][k] * b[k][lane%4*2+i&1]
			}
			answers[lane] = le.AppendUint32(answers[lane], math.Float32bits(float32(i/4)+float32(rounds)*product))
		}
	}
	return answers
}

// openCUDA offers the whole GPUs or, as older drivers do, only the first MIG slice.
func (m *machine) openCUDA(env map[string]string) ([]driver.Device, error) {
	if m.noCUDA {
		return nil, fmt.Errorf("starting CUDA: %w", driver.ErrNoLibrary)
	}
	var whole, slices []driver.Device
	offer := func(list *[]driver.Device, live *card) {
		c := m.snapshot(live)
		chosen, set := env["CUDA_VISIBLE_DEVICES"]
		if !c.cuda.hidden && !c.mig && c.handle == 0 && (!set || strings.Contains(chosen, c.uuid)) {
			*list = append(*list, &fakeDevice{card: c, m: m})
		}
	}
	for _, c := range m.cards {
		offer(&whole, c)
		for _, slice := range m.snapshot(c).slices {
			offer(&slices, slice)
		}
	}
	switch {
	case m.cudaInitCode != 0:
		return nil, cudaError("cuInit", m.cudaInitCode)
	case len(slices) > 0:
		return slices[:1], nil
	case len(whole) == 0:
		return nil, cudaError("cuInit", driver.CUDANoDevice)
	}
	return whole, nil
}
