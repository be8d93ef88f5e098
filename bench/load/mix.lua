-- Has wrk go round the exchanges that mix.go writes. wrk doesn't say which request a response is
-- for, so a response is right if it is that of a request which has been sent and not yet answered.

local exchanges, by_body, last, begun = {}, {}, 0, false
wrong = 0 -- global, so that done can read it

function init(args)
  local file = assert(io.open(args[1], "rb"))
  for line in file:lines() do
    local request_size, status, body_size = line:match("(%d+) (%d+) (%d+)")
    local exchange = { request = file:read(tonumber(request_size)), status = tonumber(status), unanswered = 0 }
    by_body[file:read(tonumber(body_size))] = exchange
    table.insert(exchanges, exchange)
  end
  file:close()
end

function request()
  last = last % #exchanges + 1
  local exchange = exchanges[last]
  exchange.unanswered = exchange.unanswered + 1
  return exchange.request
end

function response(status, _, body)
  if not begun then
    begun = true
    io.stderr:write("begun\n") -- the turn is timed from here
  end
  local exchange = by_body[body]
  if exchange and exchange.status == status and exchange.unanswered > 0 then
    exchange.unanswered = exchange.unanswered - 1
  else
    wrong = wrong + 1
  end
end

local only_thread

function setup(thread)
  only_thread = thread
end

function done(summary)
  local e = summary.errors
  print(string.format("result: %d %d %d %d", summary.requests, summary.duration, only_thread:get("wrong"),
    e.connect + e.read + e.write + e.timeout))
end
