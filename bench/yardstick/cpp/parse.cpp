// Times simdjson's DOM parse of standard input, at its best: one parser, and padded input.
// The argument is how many nanoseconds to go on for. It prints the nanoseconds of one parse,
// and which simdjson that was.
#include <chrono>
#include <iostream>
#include <sstream>
#include <string>

#include <simdjson.h>

int main(int argc, char **argv) {
	using clock = std::chrono::steady_clock;
	using nanoseconds = std::chrono::duration<double, std::nano>;
	if (argc != 2) {
		std::cerr << "usage: parse NANOSECONDS < document\n";
		return 2;
	}
	const nanoseconds slice(std::stod(argv[1]));
	std::ios::sync_with_stdio(false);
	std::ostringstream input;
	input << std::cin.rdbuf();
	const simdjson::padded_string document(input.str());
	simdjson::dom::parser parser;

	// The first lap allocates the parser's memory and warms the caches.
	nanoseconds each{};
	for (const nanoseconds length : {slice / 8, slice}) {
		const auto start = clock::now();
		nanoseconds elapsed{};
		long parses = 0;
		do {
			if (const auto error = parser.parse(document).error()) {
				std::cerr << simdjson::error_message(error) << '\n';
				return 1;
			}
			parses++;
			elapsed = clock::now() - start;
		} while (elapsed < length);
		each = elapsed / parses;
	}
	std::cout << std::fixed << each.count() << ' ' << SIMDJSON_VERSION << '/'
	          << simdjson::get_active_implementation()->name() << '\n';
}
