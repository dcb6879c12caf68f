//! Runs one of the five question commands, on one board or on several.

use std::io::Write;

use bezzel_core::front::Pending;
use bezzel_core::front::Source;
use bezzel_core::{Export, ExportFormat, Regions};

use crate::cli::request::Request;
use crate::failure::{Exit, Failure, Outcome, Within, note, warn_if_tiny};
use crate::files::{self, Stdout};
use crate::{ask, boards, check, each, pieces, source, start, sweep, watch};

pub fn run(mut request: Request, out: &mut Stdout) -> Outcome {
    if request.question.distinct && request.listed.is_none() && request.output.print.is_some() {
        return Err(Failure::usage("--print shows placements, so with --distinct it needs --all"));
    }
    warn_if_tiny("--memory", request.options.memory);
    let put = request
        .board
        .put
        .iter()
        .filter_map(|text| text.rsplit_once('@')?.0.rsplit(':').next()?.parse().ok());
    request.question.kinds().cloned().chain(put).for_each(|piece| pieces::note_piece(&piece));
    request.regions = read_regions(&request)?;
    let board = match source::read(&request)? {
        Source::Sizes(sizes) if sizes.is_sweep() => return sweep::run(&request, &sizes, out),
        Source::Sizes(size) => size.board(0)?,
        Source::Boards(readings, name) if request.board.each => {
            return each::run(&request, &readings, &name, out);
        }
        Source::Boards(mut readings, _) => readings.remove(0).board,
    };
    let (question, board) = boards::prepare(&request, board, None)?;
    boards::warn_of_slips(&request, &question, &board);
    if request.check {
        return check::run(&request, &question, &board, out);
    }
    if let Some(path) = &request.export {
        let format = ExportFormat::of(path).within("--export")?;
        watch::stop_on_signal(&request.options.control);
        let export = Export::new(&question, &board, format, &request.options)?;
        Pending::create(path)?.finish(|file| export.write(file))?;
        return Ok(Exit::ANSWERED);
    }
    if let Some(path) = &request.start {
        request.options.start = Some(start::read(path, &request, &question, &board)?);
    }
    let answer = ask::answer(&request, &question, &board, out)?;
    if request.options.proof.is_some() && answer.evidence() != Some("proof") {
        out.flush()?;
        note("stopped before the proof was complete, so there is no folder");
        return Ok(Exit::STOPPED);
    }
    Ok(Exit::of(&answer))
}

fn read_regions(request: &Request) -> Outcome<Option<Regions>> {
    let Some(path) = &request.places.regions else { return Ok(None) };
    if path.as_os_str() == "-" && request.board.board.as_deref() == Some("-") {
        return Err(Failure::usage("standard input can't hold both the board and the regions"));
    }
    let input = files::read(path)?;
    input.text()?.parse().map(Some).within(&input.name)
}
