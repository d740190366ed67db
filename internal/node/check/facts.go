package check

import (
	"time"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/node/driver"
)

// reading is one GPU's facts, with what they are compared to.
type reading struct {
	*driver.Facts
	// before is the previous reading, taken elapsed earlier. It is empty on a first reading.
	before  *driver.Facts
	elapsed time.Duration
	// all are the machine's GPUs.
	all []driver.Facts
}

// factTests need no load, so they are safe on a GPU that is at work.
var factTests = []struct {
	name  string
	judge func(reading) Result
}{
	{"recovery", judgeRecovery},
	{"ecc", judgeECC},
	{"memory-repair", judgeRepairs},
	{"inforom", judgeInfoROM},
	{"clocks", judgeClocks},
	{"pcie-replays", judgeReplays},
	{"nvlink", judgeNVLinks},
	{"fabric", judgeFabric},
}

func (r reading) judge() []Result {
	if r.Err != nil {
		return []Result{Explain("reachable", r.Err)}
	}
	var results []Result
	for _, test := range factTests {
		results = append(results, test.judge(r).of(test.name))
	}
	return results
}

func notReported() Result { return result(Skipped, "the driver does not report it for this GPU") }

func isSet(flag *bool) bool { return flag != nil && *flag }

// growth is how much a counter rose. One that fell was reset.
func growth(before, now uint64) uint64 { return max(now, before) - before }

func judgeRecovery(r reading) Result {
	if r.RecoveryAction == nil {
		return notReported()
	}
	// The numbers are those of nvmlDeviceGpuRecoveryAction_t.
	switch action := *r.RecoveryAction; action {
	case 0:
		return result(Passed, "the driver asks for no recovery")
	case 1, 4, 6:
		return result(Failed, "the driver asks for a GPU reset").help(resetHelp)
	case 2, 7:
		return result(Failed, "the driver asks for a reboot").help("drain and reboot the node")
	case 3:
		return result(Failed, "the driver asks for traffic between GPUs to be drained").help("drain the node")
	case 5:
		return result(Warned, "the driver asks for the IMEX domain to be recovered").
			help("restart nvidia-imex on the domain's nodes")
	default:
		return result(Warned, "the driver asks for recovery action %d", action).help("see nvidia-smi -q")
	}
}

// Corrected errors harm nothing, but a stream of them often comes before worse.
const correctedErrorsPerMinute = 1000

func judgeECC(r reading) Result {
	switch ecc := r.ECC; {
	case isSet(r.SRAMWornOut):
		return result(Failed, "uncorrectable SRAM errors have passed the driver's threshold").help(replaceHelp)
	case ecc == nil:
		return result(Skipped, "ECC is off, or the driver does not report it")
	case ecc.Uncorrected > 0:
		return result(Failed, "%s since the driver was loaded",
			diag.Count(int64(ecc.Uncorrected), "uncorrectable ECC error")).help(recurHelp)
	case r.before.ECC != nil &&
		float64(growth(r.before.ECC.Corrected, ecc.Corrected)) > correctedErrorsPerMinute*max(r.elapsed.Minutes(), 1):
		return result(Warned, "corrected ECC errors are rising by more than %d a minute", correctedErrorsPerMinute)
	default:
		return result(Passed, "no uncorrectable error since the driver was loaded (%d in the GPU's life), %d corrected",
			ecc.LifetimeUncorrected, ecc.Corrected)
	}
}

// The limits that NVIDIA's DCGM applies.
const (
	maxRetiredPages, maxDoubleBitPages = 62, 15
	manyRemappedRows                   = 512
)

func judgeRepairs(r reading) Result {
	switch rows, pages := r.Rows, r.Pages; {
	case isSet(r.Unrepairable):
		return result(Failed, "the driver has found memory that it cannot repair").help(replaceHelp)
	case rows != nil && rows.Failed:
		return result(Failed, "a bad memory row could not be remapped").help(replaceHelp)
	case pages != nil && pages.SingleBit+pages.DoubleBit > maxRetiredPages:
		return result(Failed, "%d memory pages are retired, and there is room for no more", pages.SingleBit+pages.DoubleBit).
			help(replaceHelp)
	case rows != nil && rows.Pending:
		return result(Failed, "a bad memory row is waiting to be remapped").help(resetHelp)
	case pages != nil && pages.Pending:
		return result(Failed, "a bad memory page is waiting to be retired").help(resetHelp)
	case rows != nil && rows.Uncorrected >= manyRemappedRows:
		return result(Warned, "%d memory rows were remapped after uncorrectable errors", rows.Uncorrected).
			help("plan to " + replaceHelp)
	case pages != nil && pages.DoubleBit > maxDoubleBitPages:
		return result(Warned, "%d memory pages were retired after double-bit errors", pages.DoubleBit).
			help("if the count keeps growing, " + replaceHelp)
	case rows != nil:
		return result(Passed, "%s remapped, none pending", diag.Count(rows.Corrected+rows.Uncorrected, "row"))
	case pages != nil:
		return result(Passed, "%s retired, none pending", diag.Count(pages.SingleBit+pages.DoubleBit, "page"))
	}
	return notReported()
}

func judgeInfoROM(r reading) Result {
	switch {
	case r.InfoROMCorrupt == nil:
		return notReported()
	case *r.InfoROMCorrupt:
		return result(Warned, "the InfoROM is corrupt, so error counts may be wrong").help("ask the vendor to reflash it")
	}
	return result(Passed, "its checksum is right")
}

// Bits of NVML's clock reasons. The others (idle, power cap, application clocks and so on) are normal.
const (
	hardwareSlowdown = 0x8
	softwareThermal  = 0x20
	hardwareThermal  = 0x40
	powerBrake       = 0x80
)

// transientLimit is how long a state that healthy GPUs pass through may last.
const transientLimit = 10 * time.Minute

func judgeClocks(r reading) Result {
	const cooling, power = "have the cooling checked", "have the power supply checked"
	switch reasons := r.ClockReasons; {
	case reasons == nil:
		return notReported()
	case *reasons&hardwareThermal != 0:
		return result(Warned, "the hardware has at least halved the clocks because of heat").
			help(cooling).failsAfter(transientLimit)
	case *reasons&powerBrake != 0:
		return result(Warned, "the power brake has at least halved the clocks").help(power).failsAfter(transientLimit)
	case *reasons&hardwareSlowdown != 0:
		return result(Warned, "the hardware has at least halved the clocks").
			help("have the cooling and the power supply checked").failsAfter(transientLimit)
	case *reasons&softwareThermal != 0:
		return result(Warned, "the driver has lowered the clocks because of heat").help(cooling)
	}
	return result(Passed, "not slowed by heat or a power fault")
}

func judgeReplays(r reading) Result {
	if r.PCIeReplays == nil {
		return notReported()
	}
	if r.before.PCIeReplays != nil {
		// DCGM's limits: 80 during a short test, else per lane and minute 0.48 at generation 3, doubling with each.
		allowed := 80.0
		if r.elapsed > 10*time.Second && r.Link.MaxWidth > 0 {
			perLaneAndMinute := 0.06 * float64(int(1)<<max(r.Link.MaxGeneration, 3))
			allowed = perLaneAndMinute * float64(r.Link.MaxWidth) * max(r.elapsed.Minutes(), 1)
		}
		if replays := growth(*r.before.PCIeReplays, *r.PCIeReplays); float64(replays) > allowed {
			return result(Warned, "the PCIe link replayed %d packets in %s", replays, r.elapsed.Round(time.Second)).
				help("have the GPU and its riser reseated")
		}
	}
	return result(Passed, "%d so far, and not rising fast", *r.PCIeReplays)
}

const crcErrorsPerSecond = 100

func judgeNVLinks(r reading) Result {
	links := r.NVLinks
	if links == nil {
		return notReported()
	}
	if r.MIG {
		return result(Skipped, "MIG turns NVLink off")
	}
	best := links
	for _, peer := range r.all {
		if peer.Name == r.Name && peer.NVLinks != nil && peer.NVLinks.Up > best.Up {
			best = peer.NVLinks
		}
	}
	const fewer = "only %d NVLinks are up, and a GPU of the same model has %d"
	switch {
	// Fewer links prove nothing on a card with no bridge, nor in the uneven meshes from before Ampere.
	case links.Up < best.Up && (best.Switched || links.Up > 0 && r.Generation >= 8):
		return result(Failed, fewer, links.Up, best.Up).help(recurHelp)
	case links.Up < best.Up:
		return result(Warned, fewer, links.Up, best.Up).help("compare nvidia-smi topo -m with how the machine is wired")
	case r.before.NVLinks != nil &&
		float64(growth(r.before.NVLinks.CRCErrors, links.CRCErrors)) > crcErrorsPerSecond*max(r.elapsed.Seconds(), 1):
		return result(Warned, "NVLink CRC errors are rising by more than %d a second", crcErrorsPerSecond).
			help("have the GPU reseated")
	}
	return result(Passed, "%d of %d links are up", links.Up, links.Up+links.Down)
}

func judgeFabric(r reading) Result {
	const help = "check that nvidia-fabricmanager runs, in the same version as the driver, and read its log"
	fabric := r.Fabric
	if fabric == nil || fabric.State == driver.FabricNotStarted {
		return result(Skipped, "the GPU is not part of an NVLink fabric")
	}
	// In each two-bit field of the health mask, 1 is yes, 2 is no and 0 is not known.
	const degraded, routeRecovery, routeUnhealthy, timeoutRecovery = 0, 2, 4, 6
	is := func(shift int) bool { return fabric.Health>>shift&3 == 1 }
	switch {
	case fabric.State == driver.FabricInProgress:
		return result(Warned, "the GPU is still joining the NVLink fabric, and CUDA cannot start until it has").
			help(help).failsAfter(transientLimit)
	case fabric.Err != nil:
		return result(Failed, "the GPU could not join the NVLink fabric: %v", fabric.Err).help(help)
	case is(routeUnhealthy):
		return result(Failed, "a route of the NVLink fabric is unhealthy").help(help)
	case is(degraded):
		return result(Warned, "the NVLink fabric runs at reduced bandwidth").help(help)
	case is(routeRecovery), is(timeoutRecovery):
		return result(Warned, "the NVLink fabric is recovering").help(help)
	}
	return result(Passed, "the GPU has joined the NVLink fabric")
}
